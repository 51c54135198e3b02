package dev.fermata.internal.transition;

import dev.fermata.event.Event;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.ballot.Ballot;
import dev.fermata.internal.ballot.Denial;
import dev.fermata.internal.ballot.Denial.Kind;
import dev.fermata.internal.ballot.Electorate;
import dev.fermata.internal.ballot.Person;
import dev.fermata.internal.ballot.Rights;
import dev.fermata.internal.ballot.Vote;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.json.InputDigest;
import dev.fermata.internal.text.Limits;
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

/** Takes one decision, and closes the suspension if that settles it. */
final class VoteRules {
    private final Sitting sitting;
    private final DecisionRequest request;
    private final Motion.@Nullable Checked checked;

    private VoteRules(Sitting sitting, Motion.Decide decide) {
        this.sitting = sitting;
        this.request = decide.request();
        this.checked = decide.checked();
    }

    static Reply decide(Sitting sitting, Motion.Decide decide) {
        return new VoteRules(sitting, decide).decide();
    }

    /** The verdict that the votes add up to, if they do. */
    static Optional<Verdict> outcome(Electorate electorate) {
        Ballot ballot = electorate.ballot();
        if (electorate.missing() == 0) {
            return Optional.of(Verdict.APPROVED);
        }
        boolean rejected = !ballot.votes().stream().allMatch(Vote::approves)
                && !(ballot.quorum().toleratesRejections() && electorate.isWithinReach());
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

    static void close(Draft draft, SuspensionRow suspension, Question.Policy policy, Verdict verdict) {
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
        sitting.rights().requireNotExcluded();
        if (sitting.suspension().counted().stream().anyMatch(this::isRepeatOf)) {
            return Reply.REPEATED;
        }
        Optional<Person> voter = request.isOverride()
                ? Optional.empty()
                : sitting.rights().voter(request.onBehalfOf().orElse(null));
        if (voter.isEmpty()) {
            requireOverride();
        }
        return sitting.whileOpen(() -> {
            Question.Policy policy = sitting.suspension().readPolicy();
            requireTurn(voter);
            requireContent(policy);
            cast(voter, policy);
            return Reply.APPLIED;
        });
    }

    private boolean isRepeatOf(Decision earlier) {
        boolean editsNothing =
                request.edits().isEmpty() || (checked != null && editedPayload().isEmpty());
        return earlier.actor().equals(Optional.of(sitting.party().id()))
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
        Rights rights = sitting.rights();
        if (!request.isOverride()
                && (!sitting.party().admin()
                        || request.isVoteOnly()
                        || request.onBehalfOf().isPresent())) {
            throw rights.notAsked();
        }
        rights.requireAuthority("override the voters");
        rights.requireNotInitiator("override the voters");
        Denial.require(
                rights.electorate().needed() == 1 || (request.isOverride() && hasReason()),
                Kind.NOT_ALLOWED,
                "More than one vote is needed, so an admin must ask for an override explicitly, and give a comment.");
    }

    private void requireTurn(Optional<Person> voter) {
        voter.ifPresent(sitting.rights()::requireUncounted);
        if (!request.isOverride() && request.verdict() == Verdict.APPROVED) {
            sitting.rights().requireUnclaimed();
        }
        boolean changed =
                sitting.terms().originalPayload() != null || sitting.ballot().refreshed() != null;
        boolean current = request.payloadDigest().map(this::isDigestOfPayload).orElse(!changed)
                && (checked == null || isDigestOfPayload(checked.digest()));
        Denial.require(current, Kind.STALE_VIEW, "The decision does not carry the digest of the present payload.");
    }

    private void requireContent(Question.Policy policy) {
        ApprovalRules rules = policy.rules();
        switch (request.verdict()) {
            case APPROVED -> {
                boolean attached =
                        request.answers().isPresent() || request.edits().isPresent();
                Denial.require(
                        checked != null || (rules.form().isEmpty() && !attached),
                        Kind.UNCHECKED,
                        "The approval needs the answers to its form.");
                Denial.require(
                        editedPayload().isEmpty()
                                || sitting.suspension().standing().decisions().size() < Limits.DECISIONS_BEFORE_EDIT,
                        Kind.INVALID,
                        "After " + Limits.DECISIONS_BEFORE_EDIT + " decisions the payload can no longer be edited.");
            }
            case REJECTED ->
                Denial.require(
                        hasReason() || !rules.requiresCommentToReject(),
                        Kind.INVALID,
                        "comment is required: this approval needs a reason for rejecting.");
            case RETURNED -> {
                Denial.require(policy.allowsReturn(), Kind.INVALID, "This approval cannot be returned for correction.");
                Denial.require(hasReason(), Kind.INVALID, "comment is required: say what is to be corrected.");
                Denial.require(
                        sitting.ballot().returns() + 1 < Limits.ROUNDS,
                        Kind.INVALID,
                        "The request has had " + Limits.ROUNDS + " rounds, which is the limit. Approve or reject it.");
            }
        }
    }

    private void cast(Optional<Person> voter, Question.Policy policy) {
        Optional<String> edited = editedPayload();
        Decision decision = decision(voter, edited.isPresent());
        boolean decidesAlone = voter.isEmpty() || request.verdict() == Verdict.RETURNED;
        List<Vote> voided =
                decidesAlone || edited.isPresent() ? sitting.ballot().votes() : List.of();
        String actor = sitting.party().id();
        Ballot ballot = (voided.isEmpty() ? sitting.ballot() : sitting.ballot().withVotes(List.of()))
                .withoutClaimOf(actor)
                .withoutClaimOf(decision.onBehalfOf().orElse(actor));

        Optional<Verdict> outcome = Optional.of(request.verdict());
        if (!decidesAlone) {
            Assignees ask = sitting.rights().electorate().ask();
            outcome = outcome(new Electorate(ask, ballot.plus(new Vote(voter.orElseThrow(), decision))));
            if (outcome.isEmpty() || !ballot.votes().isEmpty()) {
                ballot = ballot.plus(new Vote(sitting.storable(voter.orElseThrow()), decision));
            }
        }

        Draft draft = sitting.draft();
        SuspensionRow.Terms terms = sitting.terms().with(ballot);
        SuspensionRow decided = draft.decide(sitting.suspension(), decision)
                .with(edited.map(terms::editedTo).orElse(terms));
        draft.put(decided);
        sitting.record(
                Event.SUSPENSION_DECIDED,
                Details.of("verdict", decision.verdict())
                        .and("cause", decision.cause())
                        .and("comment", request.comment().orElse(null))
                        .and("onBehalfOf", decision.onBehalfOf().orElse(null))
                        .and("edited", edited.isPresent() ? true : null)
                        .and("voided", votersOf(voided))
                        .and("status", statusAfter(outcome)));
        outcome.ifPresent(verdict -> close(draft, decided, policy, verdict));
    }

    /** Null if there are none, which leaves the field out of an event. */
    static @Nullable List<String> votersOf(List<Vote> votes) {
        return votes.isEmpty()
                ? null
                : votes.stream().map(vote -> vote.voter().id()).toList();
    }

    private Decision decision(Optional<Person> voter, boolean edits) {
        String actor = sitting.party().id();
        Cause cause = voter.isPresent() ? Cause.PERSON : Cause.OVERRIDE;
        return Decision.of(actor, request.verdict(), cause, request.comment().orElse(null), sitting.now())
                .withOnBehalfOf(
                        voter.map(Person::id).filter(id -> !id.equals(actor)).orElse(null))
                .withAnswers(request.answers().orElse(null))
                .withEdits(edits ? request.edits().orElse(null) : null);
    }

    private Optional<String> editedPayload() {
        return Optional.ofNullable(checked)
                .map(Motion.Checked::edited)
                .filter(edited -> !edited.equals(sitting.terms().payload()));
    }

    private boolean hasReason() {
        return request.comment().filter(text -> !text.isBlank()).isPresent();
    }

    private boolean isDigestOfPayload(String digest) {
        return digest.equalsIgnoreCase(sitting.suspension().digest());
    }

    private static boolean isAnswerOf(Decision earlier, Json answers) {
        return earlier.answers()
                .filter(stored -> InputDigest.isSame(answers, stored.toString()))
                .isPresent();
    }
}
