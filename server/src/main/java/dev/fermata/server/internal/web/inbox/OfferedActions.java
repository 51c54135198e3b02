package dev.fermata.server.internal.web.inbox;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.approval.ballot.Identities;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.Voting;
import java.util.Optional;

/**
 * What to offer one reader on one request. It only chooses the controls: the engine judges each action.
 *
 * @param overrules they are an admin who may override
 * @param administers they are an admin who may change the voters and the deadline
 * @param exclusion why they have no vote, if they are excluded
 */
public record OfferedActions(Part part, boolean overrules, boolean administers, String exclusion) {
    /** What the request wants of the reader. */
    public enum Part {
        NONE,
        EXCLUDED,
        /** They have a vote of their own to cast. */
        VOTER,
        /** They can cast someone else's. */
        STAND_IN,
        CORRECTOR
    }

    static OfferedActions of(Suspensions suspensions, Suspension suspension, Actor reader) {
        Voting voting = suspension.voting().orElse(null);
        if (voting == null || suspension.status() != SuspensionStatus.PENDING) {
            return only(Part.NONE);
        }
        if (voting.isCorrection()) {
            return only(suspension.initiator().equals(Optional.of(reader.id())) ? Part.CORRECTOR : Part.NONE);
        }
        boolean admin = reader.hasRole(Role.ADMIN) && !voting.rules().forbidsOverrides();
        boolean own = !voting.rules().allowsInitiator()
                && Identities.same(reader.id(), suspension.initiator().orElse(null));
        Optional<String> exclusion = voting.exclusionOf(reader);
        if (exclusion.isPresent()) {
            return new OfferedActions(
                    Part.EXCLUDED, false, admin && own && !voting.rules().excludesInitiator(), exclusion.get());
        }
        return new OfferedActions(partInVote(suspensions, suspension, voting, reader), admin && !own, admin, "");
    }

    public boolean asked() {
        return part == Part.VOTER;
    }

    public boolean standsIn() {
        return part == Part.STAND_IN;
    }

    public boolean votes() {
        return asked() || standsIn();
    }

    public boolean excluded() {
        return part == Part.EXCLUDED;
    }

    public boolean corrects() {
        return part == Part.CORRECTOR;
    }

    private static OfferedActions only(Part part) {
        return new OfferedActions(part, false, false, "");
    }

    private static Part partInVote(Suspensions suspensions, Suspension suspension, Voting voting, Actor reader) {
        String id = reader.id();
        if (voting.votes().stream()
                .anyMatch(vote -> vote.actor().equals(Optional.of(id))
                        || vote.onBehalfOf().equals(Optional.of(id)))) {
            return Part.NONE;
        }
        boolean asked = !voting.removedUsers().contains(id)
                && voting.voters()
                        .map(voters -> voters.contains(id))
                        .orElseGet(() -> suspension.ask().orElseThrow().includes(reader)
                                || isInInbox(suspensions, suspension, reader, InboxQuery.Source.GROUPS));
        if (asked) {
            return Part.VOTER;
        }
        return isInInbox(suspensions, suspension, reader, InboxQuery.Source.OTHERS) ? Part.STAND_IN : Part.NONE;
    }

    /** Only the engine knows the reader's groups in the directory, and whom they stand in for. */
    private static boolean isInInbox(
            Suspensions suspensions, Suspension suspension, Actor reader, InboxQuery.Source source) {
        InboxQuery query = InboxQuery.of(reader).withSource(source).withSuspensionId(suspension.id());
        return !suspensions.inbox(query, PageRequest.first(1)).items().isEmpty();
    }
}
