package dev.fermata.internal.execution.transition;

import dev.fermata.event.Event;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.approval.ballot.Escalation;
import dev.fermata.internal.approval.ballot.Identities;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.execution.transition.ActionContext.Permission;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.SuspensionStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What people do to a suspension. Each motion is judged in the same order: whether the party may make it, whether the
 * suspension is still open, and only then what it asks for. A {@link Denial} is thrown before anything is changed.
 */
final class ActionRules {
    private ActionRules() {}

    static Reply act(ExecutionDraft draft, Command.ApplyAction applyAction) {
        SuspensionRow suspension = draft.suspension(applyAction.suspensionId());
        if (suspension == null || !draft.origin.tenant().equals(applyAction.tenant())) {
            return Reply.NOT_FOUND;
        }
        suspension = DowntimeRules.extend(draft, suspension);
        LevelVoters levelVoters = suspension
                .electorate()
                .orElseThrow(
                        () -> new Denial(Kind.NOT_ALLOWED, "The suspension waits for a signal, not for a person."));
        ActionContext context =
                new ActionContext(draft, suspension, new VotingRights(levelVoters, applyAction.party(), draft.now));
        SuspensionAction action = applyAction.motion();
        if (action instanceof SuspensionAction.Comment comment) {
            return comment(context, comment);
        } else if (action instanceof SuspensionAction.Resubmit resubmit) {
            return resubmit(context, resubmit);
        } else if (action instanceof SuspensionAction.Reschedule move) {
            return AdminRules.reschedule(context, move);
        }
        Denial.require(
                !suspension.ballot().correction(),
                Kind.NOT_ALLOWED,
                "The request has been returned, and waits for its initiator to resubmit it.");
        if (action instanceof SuspensionAction.Decide decide) {
            return VoteRules.decide(context, decide);
        } else if (action instanceof SuspensionAction.Claim claim) {
            return claim(context, claim);
        } else if (action instanceof SuspensionAction.Delegate delegate) {
            return delegate(context, delegate);
        } else if (action instanceof SuspensionAction.ChangeVoters change) {
            return AdminRules.changeVoters(context, change);
        }
        return release(context);
    }

    private static Reply comment(ActionContext context, SuspensionAction.Comment comment) {
        if (!context.suspension().isVisibleTo(context.party())) {
            throw context.rights().notAsked();
        }
        return context.whileOpen(() -> context.amend(
                Permission.READER,
                context.terms(),
                Event.SUSPENSION_COMMENTED,
                EventDetails.of("comment", comment.text())));
    }

    private static Reply claim(ActionContext context, SuspensionAction.Claim wish) {
        VotingRights rights = context.rights();
        Person voter = rights.voter(null).orElseThrow(rights::notAsked);
        return context.whileOpen(() -> {
            rights.requireUncounted(voter);
            rights.requireUnclaimed();
            Ballot.Claim claim = new Ballot.Claim(
                    context.party().id(), voter.id(), Expiry.after(wish.time()).from(context.now()));
            return claim.equals(context.ballot().claim())
                    ? Reply.REPEATED
                    : context.amend(
                            Permission.VOTER,
                            context.terms().with(context.ballot().withClaim(claim)),
                            Event.SUSPENSION_CLAIMED,
                            EventDetails.of("until", claim.until()));
        });
    }

    private static Reply release(ActionContext context) {
        VotingRights rights = context.rights();
        Optional<String> holder = context.ballot().claimAt(context.now()).map(Ballot.Claim::holder);
        boolean own = holder.equals(Optional.of(context.party().id()));
        if (!own && rights.voter(null).isEmpty() && !context.party().admin()) {
            throw rights.notAsked();
        }
        return context.whileOpen(() -> {
            if (holder.isEmpty()) {
                return Reply.REPEATED;
            } else if (!context.party().admin()) {
                rights.requireUnclaimed();
            }
            // Not counted as an action, so that no limit can keep a claim in place.
            context.draft().put(context.suspension().with(context.ballot().withClaim(null)));
            context.record(Event.SUSPENSION_RELEASED, EventDetails.of("claimedBy", holder.get()));
            return Reply.APPLIED;
        });
    }

    private static Reply delegate(ActionContext context, SuspensionAction.Delegate wish) {
        VotingRights rights = context.rights();
        Person voter = context.party().person();
        rights.requireNotExcluded();
        Denial.require(
                rights.electorate().asks(voter),
                Kind.NOT_ALLOWED,
                "Only someone who is asked may delegate their vote.");
        rights.requireNotExcludedFromVoting();
        return context.whileOpen(() -> {
            rights.requireUncounted(voter);
            Ballot ballot = context.ballot();
            List<Ballot.Delegation> delegations = new ArrayList<>(ballot.delegations());
            boolean hadDelegate =
                    delegations.removeIf(other -> other.voter().id().equals(voter.id()));
            Ballot.Delegation given = new Ballot.Delegation(context.storable(voter), context.storable(wish.delegate()));
            boolean takesBack = wish.delegate().id().equals(voter.id());
            if (takesBack ? !hadDelegate : ballot.delegations().contains(given)) {
                return Reply.REPEATED;
            } else if (!takesBack) {
                requireFitToBeDelegate(rights.electorate(), wish.delegate(), delegations);
                delegations.add(given);
            }
            return context.amend(
                    Permission.VOTER,
                    context.terms().with(ballot.withoutClaimOf(voter.id()).withDelegations(delegations)),
                    Event.SUSPENSION_DELEGATED,
                    EventDetails.of("to", wish.delegate().id()).and("comment", wish.comment()));
        });
    }

    private static void requireFitToBeDelegate(
            LevelVoters levelVoters, Person delegate, List<Ballot.Delegation> others) {
        Ballot ballot = levelVoters.ballot();
        String cannot = Text.quote(delegate.id()) + " cannot be the delegate: ";
        Denial.require(
                !ballot.roll().excludes(delegate)
                        && !ballot.roll().removed().contains(delegate.id())
                        && !levelVoters.barsAsInitiator(delegate.id()),
                Kind.INVALID,
                cannot + "they are excluded from this approval.");
        boolean hasVote = levelVoters.asks(delegate)
                || ballot.hasCounted(delegate.id())
                || others.stream()
                        .anyMatch(other -> Identities.same(other.delegate().id(), delegate.id()));
        Denial.require(
                levelVoters.needed() == 1 || !hasVote,
                Kind.INVALID,
                cannot + "they have a vote here already, and a person counts once.");
    }

    private static Reply resubmit(ActionContext context, SuspensionAction.Resubmit resubmit) {
        SuspensionRow correction = context.suspension();
        Denial.require(
                correction.ballot().correction() && context.party().id().equals(correction.initiator()),
                Kind.NOT_ALLOWED,
                "Only the initiator may resubmit a request, and only after it was returned.");
        if (correction.standing().status() == SuspensionStatus.RESUBMITTED
                && correction.payload().equals(resubmit.payload())) {
            return Reply.REPEATED;
        }
        return context.whileOpen(() -> {
            ExecutionDraft draft = context.draft();
            SuspensionDefinition.Policy policy = correction.readPolicy();
            Level first = policy.levels().get(0);
            Denial.require(
                    first.expiry().from(draft.now).isAfter(draft.now),
                    Kind.INVALID,
                    "The first level's fixed deadline has passed, so nobody could look at the correction.");
            Escalation.Opening opening = Escalation.start(
                            policy.levels(),
                            context.ballot().roll(),
                            context.ballot().returns() + 1)
                    .orElseThrow(() -> new Denial(Kind.INVALID, "Nobody is left who could look at the correction."));
            UUID next = draft.ids.get();
            draft.put(correction
                    .with(context.terms().editedTo(resubmit.payload()))
                    .closed(SuspensionStatus.RESUBMITTED, draft.now, next));
            context.record(
                    Event.SUSPENSION_RESUBMITTED,
                    EventDetails.of("comment", resubmit.comment()).and("successorId", next));
            LevelRules.openRound(
                    draft,
                    next,
                    new SuspensionRules.Content(correction.title(), resubmit.payload(), null, policy),
                    opening);
            return Reply.APPLIED;
        });
    }
}
