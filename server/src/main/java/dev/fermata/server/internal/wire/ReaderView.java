package dev.fermata.server.internal.wire;

import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.page.Page;
import dev.fermata.server.internal.privacy.Delegations;
import java.util.List;
import java.util.Optional;

/** A value as one reader may see it. Whatever holds a suspension must be written through this. */
public record ReaderView(Actor reader, Object value) {
    private record History(List<Event> items, Optional<String> next) {}

    /** A page of history, without the events that the reader may not see. */
    public static ReaderView ofHistory(Actor reader, Page<Event> page) {
        return new ReaderView(reader, new History(Delegations.shownTo(reader, page.items()), page.next()));
    }
}
