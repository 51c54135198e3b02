package dev.fermata.internal.assembly;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.api.Addressees;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.relay.Relay;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.Set;

/** What the server needs of a running node to tell people and other systems what happens. */
public record Outreach(Relay relay, Addressees addressees, Storage storage, Settings settings, Vitals vitals) {
    @Inject
    public Outreach {}

    public static Outreach of(Fermata fermata) {
        return Engine.of(fermata).controls().outreach();
    }

    /** Throws {@link InvalidInputException} if one of the types does not exist. */
    public static Set<String> eventTypes(Collection<String> types) {
        return EventTypes.checked(types);
    }
}
