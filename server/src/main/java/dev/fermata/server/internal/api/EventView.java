package dev.fermata.server.internal.api;

import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.server.internal.privacy.Delegations;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record EventView(
        int seq,
        String type,
        Instant at,
        @Nullable String node,
        @Nullable String actor,
        @Nullable UUID suspensionId,
        Json data) {

    static EventView of(Event event) {
        return new EventView(
                event.seq(),
                event.type(),
                event.at(),
                event.node().orElse(null),
                event.actor().orElse(null),
                event.suspensionId().orElse(null),
                event.data());
    }

    static PageView<EventView> pageOf(Page<Event> history, Actor reader) {
        return new PageView<>(
                Delegations.shownTo(reader, history.items()).stream()
                        .map(EventView::of)
                        .toList(),
                history.next().orElse(null));
    }
}
