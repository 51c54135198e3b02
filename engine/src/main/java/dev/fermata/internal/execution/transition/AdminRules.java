package dev.fermata.internal.execution.transition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.approval.ballot.VotingRights.AdminAction;
import dev.fermata.internal.event.data.EventData.SuspensionReassigned;
import dev.fermata.internal.event.data.EventData.SuspensionRescheduled;
import dev.fermata.internal.event.data.EventData.VoterOperation;
import dev.fermata.internal.execution.transition.ActionContext.ActionLimit;
import dev.fermata.internal.text.Text;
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

/** The rules for an admin's changes to the voters and the deadline. */
final class AdminRules {
    private AdminRules() {}

    static Reply reschedule(ActionContext context, SuspensionAction.Reschedule reschedule) {
        context.rights().requireAuthority(AdminAction.MOVE_DEADLINE);
        return context.whileOpen(() -> {
            Instant from = context.terms().expiresAt();
            Instant to = reschedule.deadline().from(context.now());
            if (!to.isAfter(context.now())) {
                throw new Denial(Kind.INVALID, text("denial.deadlinePassed", to));
            }
            if (to.isAfter(from) && !context.ballot().correction()) {
                requireTimeForLaterLevels(context.suspension(), to);
            }
            SuspensionRow.Terms terms = context.terms().until(to);
            if (!context.ballot().correction()
                    && context.suspension().readPolicy().onTimeout() == TimeoutBehavior.AUTO_APPROVE) {
                if (to.isBefore(from) && context.rights().isInitiator()) {
                    throw new Denial(
                            Kind.EXCLUDED,
                            text(
                                    "denial.initiator.hasten",
                                    Text.quote(context.user().id())));
                }
                // The admin chose this deadline knowing of any earlier downtime, so that is not added to it.
                terms = terms.with(context.ballot().countingDowntimeFrom(context.now()));
            }
            return to.equals(from)
                    ? Reply.REPEATED
                    : context.amend(ActionLimit.ADMIN, terms, new SuspensionRescheduled(from, to, reschedule.reason()));
        });
    }

    static Reply changeVoters(ActionContext context, SuspensionAction.ChangeVoters change) {
        context.rights().requireAuthority(AdminAction.CHANGE_VOTERS);
        return context.whileOpen(() -> {
            SuspensionDefinition.Policy policy = context.suspension().readPolicy();
            LevelVoters before = context.rights().levelVoters();
            LevelVoters after;
            try {
                after = new VoterChange(before, change, policy)
                        .applyAt(context.suspension().level());
            } catch (InvalidInputException invalid) {
                throw new Denial(Kind.INVALID, text("denial.votersNotChanged", invalid.localizable()));
            }
            if (after.equals(before)) {
                return Reply.REPEATED;
            }
            Optional<Verdict> outcome = VoteRules.outcome(after);
            if (context.rights().isInitiator()) {
                String admin = Text.quote(context.user().id());
                if (change.operation() != VoterOperation.REMOVE
                        && change.people().users().stream()
                                .anyMatch(before.ballot().eligibility()::isInitiator)) {
                    throw new Denial(Kind.EXCLUDED, text("denial.initiator.nameSelf", admin));
                } else if (outcome.equals(Optional.of(Verdict.APPROVED))) {
                    throw new Denial(Kind.EXCLUDED, text("denial.initiator.approveByChange", admin));
                }
            }
            SuspensionRow amended = LevelRules.withCurrentBehavior(
                    context.amended(ActionLimit.ADMIN, context.terms().with(after)), policy);
            List<Vote> voided = new ArrayList<>(before.ballot().votes());
            voided.removeAll(after.ballot().votes());
            context.draft().put(amended);
            context.record(new SuspensionReassigned(
                    change.operation(),
                    change.people(),
                    after.ask(),
                    change.reason(),
                    VoteRules.votersOf(voided),
                    VoteRules.statusAfter(outcome)));
            outcome.ifPresent(verdict -> {
                Decision closing =
                        Decision.of(context.user().id(), verdict, Cause.VOTERS_CHANGED, change.reason(), context.now());
                VoteRules.close(context.draft(), context.draft().decide(amended, closing), policy, verdict);
            });
            return Reply.APPLIED;
        });
    }

    /** A later level that opened after its own deadline would time out before anyone had seen it. */
    private static void requireTimeForLaterLevels(SuspensionRow suspension, Instant deadline) {
        List<Level> levels = suspension.readPolicy().levels();
        Instant opens = deadline;
        for (int i = suspension.level() + 1; i < levels.size(); i++) {
            Instant ends = levels.get(i).expiry().from(opens);
            if (!ends.isAfter(opens)) {
                throw new Denial(Kind.INVALID, text("denial.noTimeForLevel", deadline, i + 1, ends));
            }
            opens = ends;
        }
    }
}
