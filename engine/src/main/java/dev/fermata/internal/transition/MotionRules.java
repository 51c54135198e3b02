package dev.fermata.internal.transition;

import dev.fermata.event.Event;
import dev.fermata.internal.ballot.Ballot;
import dev.fermata.internal.ballot.Denial;
import dev.fermata.internal.ballot.Denial.Kind;
import dev.fermata.internal.ballot.Electorate;
import dev.fermata.internal.ballot.Identities;
import dev.fermata.internal.ballot.Ladder;
import dev.fermata.internal.ballot.Person;
import dev.fermata.internal.ballot.Rights;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Sitting.Allowance;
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
final class MotionRules {
    private MotionRules() {}

    static Reply act(Draft draft, Stimulus.Act act) {
        SuspensionRow suspension = draft.suspension(act.suspensionId());
        if (suspension == null || !draft.origin.tenant().equals(act.tenant())) {
            return Reply.NOT_FOUND;
        }
        suspension = DowntimeRules.extend(draft, suspension);
        Electorate electorate = suspension
                .electorate()
                .orElseThrow(
                        () -> new Denial(Kind.NOT_ALLOWED, "The suspension waits for a signal, not for a person."));
        Sitting sitting = new Sitting(draft, suspension, new Rights(electorate, act.party(), draft.now));
        Motion motion = act.motion();
        if (motion instanceof Motion.Comment comment) {
            return comment(sitting, comment);
        } else if (motion instanceof Motion.Resubmit resubmit) {
            return resubmit(sitting, resubmit);
        } else if (motion instanceof Motion.Reschedule move) {
            return AdminRules.reschedule(sitting, move);
        }
        Denial.require(
                !suspension.ballot().correction(),
                Kind.NOT_ALLOWED,
                "The request has been returned, and waits for its initiator to resubmit it.");
        if (motion instanceof Motion.Decide decide) {
            return VoteRules.decide(sitting, decide);
        } else if (motion instanceof Motion.Claim claim) {
            return claim(sitting, claim);
        } else if (motion instanceof Motion.Delegate delegate) {
            return delegate(sitting, delegate);
        } else if (motion instanceof Motion.ChangeVoters change) {
            return AdminRules.changeVoters(sitting, change);
        }
        return release(sitting);
    }

    private static Reply comment(Sitting sitting, Motion.Comment comment) {
        if (!sitting.suspension().isVisibleTo(sitting.party())) {
            throw sitting.rights().notAsked();
        }
        return sitting.whileOpen(() -> sitting.amend(
                Allowance.READER, sitting.terms(), Event.SUSPENSION_COMMENTED, Details.of("comment", comment.text())));
    }

    private static Reply claim(Sitting sitting, Motion.Claim wish) {
        Rights rights = sitting.rights();
        Person voter = rights.voter(null).orElseThrow(rights::notAsked);
        return sitting.whileOpen(() -> {
            rights.requireUncounted(voter);
            rights.requireUnclaimed();
            Ballot.Claim claim = new Ballot.Claim(
                    sitting.party().id(), voter.id(), Expiry.after(wish.time()).from(sitting.now()));
            return claim.equals(sitting.ballot().claim())
                    ? Reply.REPEATED
                    : sitting.amend(
                            Allowance.VOTER,
                            sitting.terms().with(sitting.ballot().withClaim(claim)),
                            Event.SUSPENSION_CLAIMED,
                            Details.of("until", claim.until()));
        });
    }

    private static Reply release(Sitting sitting) {
        Rights rights = sitting.rights();
        Optional<String> holder = sitting.ballot().claimAt(sitting.now()).map(Ballot.Claim::holder);
        boolean own = holder.equals(Optional.of(sitting.party().id()));
        if (!own && rights.voter(null).isEmpty() && !sitting.party().admin()) {
            throw rights.notAsked();
        }
        return sitting.whileOpen(() -> {
            if (holder.isEmpty()) {
                return Reply.REPEATED;
            } else if (!sitting.party().admin()) {
                rights.requireUnclaimed();
            }
            // Not counted as an action, so that no limit can keep a claim in place.
            sitting.draft().put(sitting.suspension().with(sitting.ballot().withClaim(null)));
            sitting.record(Event.SUSPENSION_RELEASED, Details.of("claimedBy", holder.get()));
            return Reply.APPLIED;
        });
    }

    private static Reply delegate(Sitting sitting, Motion.Delegate wish) {
        Rights rights = sitting.rights();
        Person voter = sitting.party().person();
        rights.requireNotExcluded();
        Denial.require(
                rights.electorate().asks(voter),
                Kind.NOT_ALLOWED,
                "Only someone who is asked may delegate their vote.");
        rights.requireNotExcludedFromVoting();
        return sitting.whileOpen(() -> {
            rights.requireUncounted(voter);
            Ballot ballot = sitting.ballot();
            List<Ballot.Delegation> delegations = new ArrayList<>(ballot.delegations());
            boolean hadDelegate =
                    delegations.removeIf(other -> other.voter().id().equals(voter.id()));
            Ballot.Delegation given = new Ballot.Delegation(sitting.storable(voter), sitting.storable(wish.delegate()));
            boolean takesBack = wish.delegate().id().equals(voter.id());
            if (takesBack ? !hadDelegate : ballot.delegations().contains(given)) {
                return Reply.REPEATED;
            } else if (!takesBack) {
                requireFitToBeDelegate(rights.electorate(), wish.delegate(), delegations);
                delegations.add(given);
            }
            return sitting.amend(
                    Allowance.VOTER,
                    sitting.terms().with(ballot.withoutClaimOf(voter.id()).withDelegations(delegations)),
                    Event.SUSPENSION_DELEGATED,
                    Details.of("to", wish.delegate().id()).and("comment", wish.comment()));
        });
    }

    private static void requireFitToBeDelegate(Electorate electorate, Person delegate, List<Ballot.Delegation> others) {
        Ballot ballot = electorate.ballot();
        String cannot = Text.quote(delegate.id()) + " cannot be the delegate: ";
        Denial.require(
                !ballot.roll().excludes(delegate)
                        && !ballot.roll().removed().contains(delegate.id())
                        && !electorate.barsAsInitiator(delegate.id()),
                Kind.INVALID,
                cannot + "they are excluded from this approval.");
        boolean hasVote = electorate.asks(delegate)
                || ballot.hasCounted(delegate.id())
                || others.stream()
                        .anyMatch(other -> Identities.same(other.delegate().id(), delegate.id()));
        Denial.require(
                electorate.needed() == 1 || !hasVote,
                Kind.INVALID,
                cannot + "they have a vote here already, and a person counts once.");
    }

    private static Reply resubmit(Sitting sitting, Motion.Resubmit resubmit) {
        SuspensionRow correction = sitting.suspension();
        Denial.require(
                correction.ballot().correction() && sitting.party().id().equals(correction.initiator()),
                Kind.NOT_ALLOWED,
                "Only the initiator may resubmit a request, and only after it was returned.");
        if (correction.standing().status() == SuspensionStatus.RESUBMITTED
                && correction.payload().equals(resubmit.payload())) {
            return Reply.REPEATED;
        }
        return sitting.whileOpen(() -> {
            Draft draft = sitting.draft();
            Question.Policy policy = correction.readPolicy();
            Level first = policy.levels().get(0);
            Denial.require(
                    first.expiry().from(draft.now).isAfter(draft.now),
                    Kind.INVALID,
                    "The first level's fixed deadline has passed, so nobody could look at the correction.");
            Ladder.Opening opening = Ladder.start(
                            policy.levels(),
                            sitting.ballot().roll(),
                            sitting.ballot().returns() + 1)
                    .orElseThrow(() -> new Denial(Kind.INVALID, "Nobody is left who could look at the correction."));
            UUID next = draft.ids.get();
            draft.put(correction
                    .with(sitting.terms().editedTo(resubmit.payload()))
                    .closed(SuspensionStatus.RESUBMITTED, draft.now, next));
            sitting.record(
                    Event.SUSPENSION_RESUBMITTED,
                    Details.of("comment", resubmit.comment()).and("successorId", next));
            LevelRules.openRound(
                    draft,
                    next,
                    new SuspensionRules.Matter(correction.title(), resubmit.payload(), null, policy),
                    opening);
            return Reply.APPLIED;
        });
    }
}
