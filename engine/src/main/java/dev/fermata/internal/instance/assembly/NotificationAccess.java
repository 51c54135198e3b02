package dev.fermata.internal.instance.assembly;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.api.Recipients;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.event.relay.EventRelay;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.Set;

/** What the server needs of a running node to tell people and other systems what happens. */
public record NotificationAccess(
        EventRelay relay, Recipients addressees, Storage storage, Settings settings, JobHealth vitals) {
    @Inject
    public NotificationAccess {}

    public static NotificationAccess of(Fermata fermata) {
        return Engine.injectorOf(fermata).getInstance(NotificationAccess.class);
    }

    /** Throws {@link InvalidInputException} if one of the types does not exist. */
    public static Set<String> eventTypes(Collection<String> types) {
        return EngineBuilder.checkedEventTypes(types);
    }
}
