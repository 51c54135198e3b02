package dev.fermata.internal.execution.transition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Denial.Kind;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.event.data.EventData.SuspensionDecided;
import dev.fermata.internal.json.InputDigest;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Applies one decision, and closes the suspension if that decides it. */
final class VoteRules {
    private final ActionContext context;
    private final DecisionRequest request;
    private final SuspensionAction.@Nullable Checked checked;

    private VoteRules(ActionContext context, SuspensionAction.Decide decide) {
        this.context = context;
        this.request = decide.request();
        this.checked = decide.checked();
    }

    static Reply decide(ActionContext context, SuspensionAction.Decide decide) {
        return new VoteRules(context, decide).decide();
    }

    /** The verdict that the votes add up to, if they do. */
    static Optional<Verdict> outcome(LevelVoters voters) {
        Ballot ballot = voters.ballot();
        if (voters.missing() == 0) {
            return Optional.of(Verdict.APPROVED);
        }
        boolean rejected = !ballot.votes().stream().allMatch(Vote::approves)
                && !(ballot.quorum().toleratesRejections() && voters.isWithinReach());
        return rejected ? Optional.of(Verdict.REJECTED) : Optional.empty();
    }

    static SuspensionStatus statusAfter(Optional<Verdict> outcome) {
        return outcome.map(verdict -> switch (verdict) {
                    case APPROVED -> SuspensionStatus.APPROVED;
                    case REJECTED -> SuspensionStatus.REJECTED;
                    case RETURNED -> SuspensionStatus.RETURNED;
                })
                .orElse(SuspensionStatus.PENDING);
    }

    static void close(ExecutionDraft draft, SuspensionRow suspension, Policy policy, Verdict verdict) {
        UUID correction = verdict == Verdict.RETURNED && policy.correction() != null ? draft.ids.get() : null;
        SuspensionRow closed = suspension.closed(statusAfter(Optional.of(verdict)), draft.now, correction);
        draft.put(closed);
        if (correction == null) {
            SuspensionRules.resume(draft, closed, policy.paths(), verdict);
        } else {
            SuspensionRules.openCorrection(draft, correction, closed, policy);
        }
    }

    private Reply decide() {
        context.rights().requireNotExcluded();
        if (context.suspension().counted().stream().anyMatch(this::isRepeatOf)) {
            return Reply.REPEATED;
        }
        Optional<Person> voter = request.isOverride()
                ? Optional.empty()
                : context.rights().voter(request.onBehalfOf().orElse(null));
        if (voter.isEmpty()) {
            requireOverride();
        }
        return context.whileOpen(() -> {
            Policy policy = context.suspension().readPolicy();
            requireMayVoteNow(voter);
            requireValidContent(policy);
            cast(voter, policy);
            return Reply.APPLIED;
        });
    }

    private boolean isRepeatOf(Decision earlier) {
        boolean editsNothing =
                request.edits().isEmpty() || (checked != null && editedPayload().isEmpty());
        return earlier.actor().equals(Optional.of(context.user().id()))
                && earlier.verdict() == request.verdict()
                && (!request.isOverride() || earlier.cause() == Cause.OVERRIDE)
                && (request.onBehalfOf().isEmpty()
                        || request.onBehalfOf().equals(earlier.onBehalfOf().or(earlier::actor)))
                && request.answers()
                        .map(answers -> isAnswerOf(earlier, answers))
                        .orElse(true)
                && editsNothing;
    }

    private void requireOverride() {
        VotingRights rights = context.rights();
        if (!request.isOverride()
                && (!context.user().admin()
                        || request.isVoteOnly()
                        || request.onBehalfOf().isPresent())) {
            throw rights.notAsked();
        }
        rights.requireMayOverride();
        if (rights.levelVoters().needed() != 1 && !(request.isOverride() && hasComment())) {
            throw new Denial(Kind.NOT_ALLOWED, text("denial.overrideNotExplicit"));
        }
    }

    private void requireMayVoteNow(Optional<Person> voter) {
        voter.ifPresent(context.rights()::requireUncounted);
        if (!request.isOverride() && request.verdict() == Verdict.APPROVED) {
            context.rights().requireUnclaimed();
        }
        boolean changed =
                context.terms().originalPayload() != null || context.ballot().refreshed() != null;
        boolean current = request.payloadDigest().map(this::isDigestOfPayload).orElse(!changed)
                && (checked == null || isDigestOfPayload(checked.digest()));
        if (!current) {
            throw new Denial(Kind.STALE_VIEW, text("denial.staleView"));
        }
    }

    private void requireValidContent(Policy policy) {
        ApprovalRules rules = policy.rules();
        switch (request.verdict()) {
            case APPROVED -> {
                boolean attached =
                        request.answers().isPresent() || request.edits().isPresent();
                if (checked == null && (rules.form().isPresent() || attached)) {
                    throw new Denial(Kind.UNCHECKED, text("denial.answersMissing"));
                } else if (editedPayload().isPresent()
                        && context.suspension().state().decisions().size() >= Limits.DECISIONS_BEFORE_EDIT) {
                    throw new Denial(Kind.INVALID, text("denial.tooManyDecisionsToEdit", Limits.DECISIONS_BEFORE_EDIT));
                }
            }
            case REJECTED -> {
                if (rules.requiresCommentToReject() && !hasComment()) {
                    throw new Denial(Kind.INVALID, text("denial.rejectionNeedsComment"));
                }
            }
            case RETURNED -> {
                if (!policy.allowsReturn()) {
                    throw new Denial(Kind.INVALID, text("denial.notReturnable"));
                } else if (!hasComment()) {
                    throw new Denial(Kind.INVALID, text("denial.returnNeedsComment"));
                } else if (context.ballot().returns() + 1 >= Limits.ROUNDS) {
                    throw new Denial(Kind.INVALID, text("denial.tooManyRounds", Limits.ROUNDS));
                }
            }
        }
    }

    private void cast(Optional<Person> voter, Policy policy) {
        Optional<String> edited = editedPayload();
        Decision decision = decision(voter, edited.isPresent());
        boolean decidesAlone = voter.isEmpty() || request.verdict() == Verdict.RETURNED;
        List<Vote> voided =
                decidesAlone || edited.isPresent() ? context.ballot().votes() : List.of();
        String actor = context.user().id();
        Ballot ballot = (voided.isEmpty() ? context.ballot() : context.ballot().withVotes(List.of()))
                .withoutClaimOf(actor)
                .withoutClaimOf(decision.onBehalfOf().orElse(actor));

        Optional<Verdict> outcome = Optional.of(request.verdict());
        if (!decidesAlone) {
            Assignees ask = context.rights().levelVoters().ask();
            outcome = outcome(new LevelVoters(ask, ballot.plus(new Vote(voter.orElseThrow(), decision))));
            if (outcome.isEmpty() || !ballot.votes().isEmpty()) {
                ballot = ballot.plus(new Vote(context.storable(voter.orElseThrow()), decision));
            }
        }

        ExecutionDraft draft = context.draft();
        SuspensionRow.Terms terms = context.terms().with(ballot);
        SuspensionRow decided = draft.decide(context.suspension(), decision)
                .with(edited.map(terms::editedTo).orElse(terms));
        draft.put(decided);
        context.record(new SuspensionDecided(
                decision.verdict(),
                decision.cause(),
                request.comment().orElse(null),
                decision.onBehalfOf().orElse(null),
                edited.isPresent(),
                votersOf(voided),
                statusAfter(outcome)));
        outcome.ifPresent(verdict -> close(draft, decided, policy, verdict));
    }

    /** Null if there are none, which leaves the field out of an event. */
    static @Nullable List<String> votersOf(List<Vote> votes) {
        return votes.isEmpty()
                ? null
                : votes.stream().map(vote -> vote.voter().id()).toList();
    }

    private Decision decision(Optional<Person> voter, boolean edits) {
        String actor = context.user().id();
        Cause cause = voter.isPresent() ? Cause.PERSON : Cause.OVERRIDE;
        return Decision.of(actor, request.verdict(), cause, request.comment().orElse(null), context.now())
                .withOnBehalfOf(
                        voter.map(Person::id).filter(id -> !id.equals(actor)).orElse(null))
                .withAnswers(request.answers().orElse(null))
                .withEdits(edits ? request.edits().orElse(null) : null);
    }

    private Optional<String> editedPayload() {
        return Optional.ofNullable(checked)
                .map(SuspensionAction.Checked::edited)
                .filter(edited -> !edited.equals(context.terms().payload()));
    }

    private boolean hasComment() {
        return request.comment().filter(comment -> !comment.isBlank()).isPresent();
    }

    private boolean isDigestOfPayload(String digest) {
        return digest.equalsIgnoreCase(context.suspension().digest());
    }

    private static boolean isAnswerOf(Decision earlier, Json answers) {
        return earlier.answers()
                .filter(stored -> InputDigest.isSame(answers, stored.toString()))
                .isPresent();
    }
}
