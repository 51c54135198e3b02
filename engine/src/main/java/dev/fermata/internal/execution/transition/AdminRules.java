package dev.fermata.internal.execution.transition;

import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.execution.transition.ActionContext.Permission;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An admin's changes to who votes, and until when. */
final class AdminRules {
    private AdminRules() {}

    static Reply reschedule(ActionContext context, SuspensionAction.Reschedule move) {
        context.rights().requireAuthority("move the deadline");
        return context.whileOpen(() -> {
            Instant from = context.terms().expiresAt();
            Instant to = move.deadline().from(context.now());
            Denial.require(to.isAfter(context.now()), Kind.INVALID, "The new deadline, " + to + ", has passed.");
            if (to.isAfter(from) && !context.ballot().correction()) {
                requireTimeForLaterLevels(context.suspension(), to);
            }
            SuspensionRow.Terms terms = context.terms().until(to);
            if (!context.ballot().correction()
                    && context.suspension().readPolicy().onTimeout() == TimeoutBehavior.AUTO_APPROVE) {
                if (to.isBefore(from)) {
                    context.rights().requireNotInitiator("hasten its automatic approval");
                }
                // The admin has chosen the deadline in the knowledge of any downtime so far.
                terms = terms.with(context.ballot().countingDowntimeFrom(context.now()));
            }
            return to.equals(from)
                    ? Reply.REPEATED
                    : context.amend(
                            Permission.ADMIN,
                            terms,
                            Event.SUSPENSION_RESCHEDULED,
                            EventDetails.of("from", from).and("expiresAt", to).and("reason", move.reason()));
        });
    }

    static Reply changeVoters(ActionContext context, SuspensionAction.ChangeVoters change) {
        context.rights().requireAuthority("change the voters");
        return context.whileOpen(() -> {
            SuspensionDefinition.Policy policy = context.suspension().readPolicy();
            LevelVoters before = context.rights().electorate();
            LevelVoters after;
            try {
                after = new VoterChange(before, change, policy)
                        .applyAt(context.suspension().level());
            } catch (InvalidInputException unworkable) {
                throw new Denial(Kind.INVALID, "The voters cannot be changed like this. " + unworkable.getMessage());
            }
            if (after.equals(before)) {
                return Reply.REPEATED;
            }
            Optional<Verdict> outcome = VoteRules.outcome(after);
            Eligibility eligibility = before.ballot().roll();
            if (change.how() != SuspensionAction.ChangeVoters.Operation.REMOVE
                    && change.people().users().stream().anyMatch(eligibility::isInitiator)) {
                context.rights().requireNotInitiator("name themselves as a voter");
            }
            if (outcome.equals(Optional.of(Verdict.APPROVED))) {
                context.rights().requireNotInitiator("approve it by changing the voters");
            }
            SuspensionRow amended = LevelRules.withPresentBehavior(
                    context.amended(Permission.ADMIN, context.terms().with(after)), policy);
            List<Vote> voided = new ArrayList<>(before.ballot().votes());
            voided.removeAll(after.ballot().votes());
            context.draft().put(amended);
            context.record(
                    Event.SUSPENSION_REASSIGNED,
                    EventDetails.of("change", change.how())
                            .and("people", change.people())
                            .and("ask", after.ask())
                            .and("reason", change.reason())
                            .and("voided", VoteRules.votersOf(voided))
                            .and("status", VoteRules.statusAfter(outcome)));
            outcome.ifPresent(verdict -> {
                Decision closing = Decision.of(
                        context.party().id(), verdict, Cause.VOTERS_CHANGED, change.reason(), context.now());
                VoteRules.close(context.draft(), context.draft().decide(amended, closing), policy, verdict);
            });
            return Reply.APPLIED;
        });
    }

    /** A level that opened overdue would time out before anyone had seen it. */
    private static void requireTimeForLaterLevels(SuspensionRow suspension, Instant deadline) {
        List<Level> levels = suspension.readPolicy().levels();
        Instant opens = deadline;
        for (int i = suspension.level() + 1; i < levels.size(); i++) {
            Instant ends = levels.get(i).expiry().from(opens);
            Denial.require(
                    ends.isAfter(opens),
                    Kind.INVALID,
                    "The new deadline, " + deadline + ", leaves no time for level " + (i + 1) + ", which ends at "
                            + ends + ".");
            opens = ends;
        }
    }
}
