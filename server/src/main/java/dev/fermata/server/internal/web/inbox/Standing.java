package dev.fermata.server.internal.web.inbox;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.page.Page;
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
 * @param asked they have a vote of their own
 * @param standsIn they can cast someone else's
 * @param overrules they are an admin who may override, and change the voters and the deadline
 */
public record Standing(
        boolean asked, boolean standsIn, boolean hasVoted, boolean excluded, boolean overrules, boolean corrects) {
    static Standing of(Suspensions suspensions, Suspension suspension, Actor reader) {
        Voting voting = suspension.voting().orElse(null);
        if (voting == null || suspension.status() != SuspensionStatus.PENDING) {
            return new Standing(false, false, false, false, false, false);
        }
        String id = reader.id();
        if (voting.isCorrection()) {
            return new Standing(
                    false, false, false, false, false, suspension.initiator().equals(Optional.of(id)));
        }
        if (voting.excludedUsers().contains(id)
                || voting.rules()
                        .excluded()
                        .filter(people -> people.includes(reader))
                        .isPresent()) {
            return new Standing(false, false, false, true, false, false);
        }
        boolean voted = voting.votes().stream()
                .anyMatch(vote -> vote.actor().equals(Optional.of(id))
                        || vote.onBehalfOf().equals(Optional.of(id)));
        boolean asked = !voting.removedUsers().contains(id)
                && voting.voters()
                        .map(voters -> voters.contains(id))
                        .orElseGet(() -> suspension.ask().orElseThrow().includes(reader)
                                || isInInbox(suspensions, suspension, reader, InboxQuery.Source.GROUPS));
        boolean standsIn = !asked && !voted && isInInbox(suspensions, suspension, reader, InboxQuery.Source.OTHERS);
        return new Standing(
                asked && !voted,
                standsIn,
                voted,
                false,
                reader.hasRole(Role.ADMIN) && !voting.rules().forbidsOverrides(),
                false);
    }

    public boolean votes() {
        return asked || standsIn;
    }

    /** Only the engine knows the reader's groups in the directory, and whom they stand in for. */
    private static boolean isInInbox(
            Suspensions suspensions, Suspension suspension, Actor reader, InboxQuery.Source source) {
        InboxQuery query = InboxQuery.of(reader)
                .withSource(source)
                .withDueBefore(suspension.expiresAt().plusMillis(1));
        Page<Suspension> page = suspensions.inbox(query, PageRequest.first());
        // With too many to look through, the form is offered and the engine decides.
        return page.next().isPresent()
                || page.items().stream().anyMatch(item -> item.id().equals(suspension.id()));
    }
}
