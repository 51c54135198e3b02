package dev.fermata.internal.execution.transition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Ballot.Delegation;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.approval.ballot.Escalation;
import dev.fermata.internal.approval.ballot.Identities;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.event.data.EventData.SuspensionClaimed;
import dev.fermata.internal.event.data.EventData.SuspensionCommented;
import dev.fermata.internal.event.data.EventData.SuspensionDelegated;
import dev.fermata.internal.event.data.EventData.SuspensionReleased;
import dev.fermata.internal.event.data.EventData.SuspensionResubmitted;
import dev.fermata.internal.execution.transition.ActionContext.ActionLimit;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.SuspensionStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The rules for people's actions on a suspension. Decisions are in {@link VoteRules}, and admins' changes in
 * {@link AdminRules}. Every rule checks in the same order: whether the user may act, whether the suspension is still
 * open, and only then the action's content. It throws any {@link Denial} before it changes the draft.
 */
final class ActionRules {
    private ActionRules() {}

    static Reply act(ExecutionDraft draft, Command.ApplyAction command) {
        SuspensionRow suspension = draft.suspension(command.suspensionId());
        if (suspension == null || !draft.origin.tenant().equals(command.tenant())) {
            return Reply.NOT_FOUND;
        }
        suspension = DowntimeRules.extend(draft, suspension);
        LevelVoters voters =
                suspension.levelVoters().orElseThrow(() -> new Denial(Kind.NOT_ALLOWED, text("denial.waitsForSignal")));
        SuspensionAction action = command.action();
        if (suspension.ballot().correction() && !(action instanceof SuspensionAction.AllowedDuringCorrection)) {
            throw new Denial(Kind.NOT_ALLOWED, text("denial.waitsForCorrection"));
        }
        return action.applyTo(
                new ActionContext(draft, suspension, new VotingRights(voters, command.user(), draft.now)));
    }

    static Reply comment(ActionContext context, String comment) {
        if (!context.suspension().isVisibleTo(context.user())) {
            throw context.rights().notAsked();
        }
        return context.whileOpen(
                () -> context.amend(ActionLimit.READER, context.terms(), new SuspensionCommented(comment)));
    }

    static Reply claim(ActionContext context, Duration time) {
        VotingRights rights = context.rights();
        Person voter = rights.voter(null).orElseThrow(rights::notAsked);
        return context.whileOpen(() -> {
            rights.requireUncounted(voter);
            rights.requireUnclaimed();
            Instant until = Expiry.after(time).from(context.now());
            Ballot.Claim claim = new Ballot.Claim(context.user().id(), voter.id(), until);
            return claim.equals(context.ballot().claim())
                    ? Reply.REPEATED
                    : context.amend(
                            ActionLimit.VOTER,
                            context.terms().with(context.ballot().withClaim(claim)),
                            new SuspensionClaimed(until));
        });
    }

    static Reply release(ActionContext context) {
        VotingRights rights = context.rights();
        rights.requireHolderVoterOrAdmin();
        return context.whileOpen(() -> {
            Optional<Ballot.Claim> claim = rights.claim();
            if (claim.isEmpty()) {
                return Reply.REPEATED;
            }
            rights.requireMayEndClaim();
            // Not counted as an action, so that no limit can keep a claim in place.
            context.draft().put(context.suspension().with(context.ballot().withClaim(null)));
            context.record(new SuspensionReleased(claim.get().holder()));
            return Reply.APPLIED;
        });
    }

    static Reply delegate(ActionContext context, Person delegate, @Nullable String comment) {
        VotingRights rights = context.rights();
        Person voter = context.user().person();
        rights.requireMayDelegate();
        return context.whileOpen(() -> {
            rights.requireUncounted(voter);
            Ballot ballot = context.ballot();
            List<Delegation> delegations = new ArrayList<>(ballot.delegations());
            boolean hadDelegate =
                    delegations.removeIf(other -> other.voter().id().equals(voter.id()));
            Delegation delegation = new Delegation(context.storable(voter), context.storable(delegate));
            boolean takesBack = delegate.id().equals(voter.id());
            if (takesBack ? !hadDelegate : ballot.delegations().contains(delegation)) {
                return Reply.REPEATED;
            } else if (!takesBack) {
                requireEligibleDelegate(rights.levelVoters(), delegate, delegations);
                delegations.add(delegation);
            }
            return context.amend(
                    ActionLimit.VOTER,
                    context.terms().with(ballot.withoutClaimOf(voter.id()).withDelegations(delegations)),
                    new SuspensionDelegated(delegate.id(), comment));
        });
    }

    private static void requireEligibleDelegate(LevelVoters voters, Person delegate, List<Delegation> others) {
        Ballot ballot = voters.ballot();
        String id = delegate.id();
        if (ballot.eligibility().excludes(delegate) || !voters.isEligible(id)) {
            throw new Denial(Kind.INVALID, text("denial.delegateExcluded", Text.quote(id)));
        }
        boolean hasVote = voters.asks(delegate)
                || ballot.hasCounted(id)
                || others.stream()
                        .anyMatch(other -> Identities.same(other.delegate().id(), id));
        if (hasVote && voters.needed() != 1) {
            throw new Denial(Kind.INVALID, text("denial.delegateHasVote", Text.quote(id)));
        }
    }

    static Reply resubmit(ActionContext context, SuspensionAction.Resubmit resubmit) {
        SuspensionRow correction = context.suspension();
        if (!correction.isCorrectionFor(context.user())) {
            throw new Denial(Kind.NOT_ALLOWED, text("denial.resubmitNotAllowed"));
        } else if (correction.state().status() == SuspensionStatus.RESUBMITTED
                && correction.payload().equals(resubmit.payload())) {
            return Reply.REPEATED;
        }
        return context.whileOpen(() -> {
            ExecutionDraft draft = context.draft();
            Ballot ballot = context.ballot();
            SuspensionDefinition.Policy policy = correction.readPolicy();
            if (!policy.levels().get(0).expiry().from(draft.now).isAfter(draft.now)) {
                throw new Denial(Kind.INVALID, text("denial.resubmitTooLate"));
            }
            Escalation.Opening opening = Escalation.start(policy.levels(), ballot.eligibility(), ballot.returns() + 1)
                    .orElseThrow(() -> new Denial(Kind.INVALID, text("denial.resubmitToNobody")));
            UUID successor = draft.ids.get();
            draft.put(correction
                    .with(context.terms().editedTo(resubmit.payload()))
                    .closed(SuspensionStatus.RESUBMITTED, draft.now, successor));
            context.record(new SuspensionResubmitted(resubmit.comment(), successor));
            LevelRules.openRound(
                    draft,
                    successor,
                    new SuspensionRules.Content(correction.title(), resubmit.payload(), null, policy),
                    opening);
            return Reply.APPLIED;
        });
    }
}
