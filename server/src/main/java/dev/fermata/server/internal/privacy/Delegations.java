package dev.fermata.server.internal.privacy;

import com.google.common.collect.Maps;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventData.SuspensionDelegated;
import dev.fermata.suspension.Voting;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A delegation is shown to its two people and to admins. */
public final class Delegations {
    private Delegations() {}

    /** The delegate of each voter, in the voters' order. */
    public static Map<String, String> shownTo(Actor reader, Voting voting) {
        return new TreeMap<>(
                Maps.filterEntries(voting.delegates(), given -> isShown(reader, given.getKey(), given.getValue())));
    }

    /** A history without other people's delegations. */
    public static List<Event> shownTo(Actor reader, List<Event> history) {
        return history.stream()
                .filter(event -> !event.type().equals(Event.SUSPENSION_DELEGATED)
                        || (EventData.of(event) instanceof SuspensionDelegated delegation
                                && isShown(reader, event.actor().orElse(""), delegation.to())))
                .toList();
    }

    private static boolean isShown(Actor reader, String voter, String delegate) {
        return reader.hasRole(Role.ADMIN)
                || reader.id().equals(voter)
                || reader.id().equals(delegate);
    }
}
