package dev.fermata.internal.transition;

import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.internal.ballot.Denial;
import dev.fermata.internal.ballot.Denial.Kind;
import dev.fermata.internal.ballot.Electorate;
import dev.fermata.internal.ballot.Roll;
import dev.fermata.internal.ballot.Vote;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.transition.Sitting.Allowance;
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

    static Reply reschedule(Sitting sitting, Motion.Reschedule move) {
        sitting.rights().requireAuthority("move the deadline");
        return sitting.whileOpen(() -> {
            Instant from = sitting.terms().expiresAt();
            Instant to = move.deadline().from(sitting.now());
            Denial.require(to.isAfter(sitting.now()), Kind.INVALID, "The new deadline, " + to + ", has passed.");
            if (to.isAfter(from) && !sitting.ballot().correction()) {
                requireTimeForLaterLevels(sitting.suspension(), to);
            }
            SuspensionRow.Terms terms = sitting.terms().until(to);
            if (!sitting.ballot().correction()
                    && sitting.suspension().readPolicy().onTimeout() == TimeoutBehavior.AUTO_APPROVE) {
                if (to.isBefore(from)) {
                    sitting.rights().requireNotInitiator("hasten its automatic approval");
                }
                // The admin has chosen the deadline in the knowledge of any downtime so far.
                terms = terms.with(sitting.ballot().countingDowntimeFrom(sitting.now()));
            }
            return to.equals(from)
                    ? Reply.REPEATED
                    : sitting.amend(
                            Allowance.ADMIN,
                            terms,
                            Event.SUSPENSION_RESCHEDULED,
                            Details.of("from", from).and("expiresAt", to).and("reason", move.reason()));
        });
    }

    static Reply changeVoters(Sitting sitting, Motion.ChangeVoters change) {
        sitting.rights().requireAuthority("change the voters");
        return sitting.whileOpen(() -> {
            Question.Policy policy = sitting.suspension().readPolicy();
            Electorate before = sitting.rights().electorate();
            Electorate after;
            try {
                after = new VoterChange(before, change, policy)
                        .applyAt(sitting.suspension().level());
            } catch (InvalidInputException unworkable) {
                throw new Denial(Kind.INVALID, "The voters cannot be changed like this. " + unworkable.getMessage());
            }
            if (after.equals(before)) {
                return Reply.REPEATED;
            }
            Optional<Verdict> outcome = VoteRules.outcome(after);
            Roll roll = before.ballot().roll();
            if (change.how() != Motion.ChangeVoters.How.REMOVE
                    && change.people().users().stream().anyMatch(roll::isInitiator)) {
                sitting.rights().requireNotInitiator("name themselves as a voter");
            }
            if (outcome.equals(Optional.of(Verdict.APPROVED))) {
                sitting.rights().requireNotInitiator("approve it by changing the voters");
            }
            SuspensionRow amended = LevelRules.withPresentBehavior(
                    sitting.amended(Allowance.ADMIN, sitting.terms().with(after)), policy);
            List<Vote> voided = new ArrayList<>(before.ballot().votes());
            voided.removeAll(after.ballot().votes());
            sitting.draft().put(amended);
            sitting.record(
                    Event.SUSPENSION_REASSIGNED,
                    Details.of("change", change.how())
                            .and("people", change.people())
                            .and("ask", after.ask())
                            .and("reason", change.reason())
                            .and("voided", VoteRules.votersOf(voided))
                            .and("status", VoteRules.statusAfter(outcome)));
            outcome.ifPresent(verdict -> {
                Decision closing = Decision.of(
                        sitting.party().id(), verdict, Cause.VOTERS_CHANGED, change.reason(), sitting.now());
                VoteRules.close(sitting.draft(), sitting.draft().decide(amended, closing), policy, verdict);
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
