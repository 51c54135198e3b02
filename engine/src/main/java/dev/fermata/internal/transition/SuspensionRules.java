package dev.fermata.internal.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.event.Event;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Words;
import dev.fermata.json.Json;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Opens suspensions, and lets exactly one of a decision, an expiry and a cancellation close each. */
final class SuspensionRules {
    private SuspensionRules() {}

    static void open(Draft draft, Question question) {
        open(draft, draft.ids.get(), question, 0);
    }

    static Reply decide(Draft draft, Stimulus.Decide decide) {
        SuspensionRow suspension = draft.suspension(decide.suspensionId());
        if (suspension == null || !draft.origin.tenant().equals(decide.tenant())) {
            return Reply.NOT_FOUND;
        }
        Actor actor = decide.actor();
        boolean asked = suspension.ask().includes(actor);
        if (!asked && !actor.hasRole(Role.ADMIN)) {
            return Reply.NOT_ALLOWED;
        }
        if (!suspension.isPending()) {
            return whyClosed(suspension, decide);
        }
        if (suspension.isOverdueAt(draft.now)) {
            timeOut(draft, suspension);
            return Reply.TOO_LATE;
        }

        Cause cause = asked ? Cause.PERSON : Cause.OVERRIDE;
        Decision decision = Decision.of(actor.id(), decide.verdict(), cause, decide.comment(), draft.now);
        SuspensionStatus status =
                decide.verdict() == Verdict.APPROVED ? SuspensionStatus.APPROVED : SuspensionStatus.REJECTED;
        draft.put(suspension.closed(status, draft.now, decision, null));
        draft.record(
                Event.SUSPENSION_DECIDED,
                suspension,
                actor.id(),
                Details.of("verdict", decide.verdict()).and("cause", cause).and("comment", decide.comment()));
        resume(draft, suspension, decision);
        return Reply.APPLIED;
    }

    static Reply expire(Draft draft, Stimulus.Expire expire) {
        SuspensionRow suspension = draft.suspension(expire.suspensionId());
        if (suspension == null || !suspension.isOverdueAt(draft.now)) {
            return Reply.REFUSED;
        }
        timeOut(draft, suspension);
        return Reply.APPLIED;
    }

    static void cancelPending(Draft draft, @Nullable String actor) {
        SuspensionRow pending = draft.pendingSuspension();
        if (pending != null) {
            draft.put(pending.closed(SuspensionStatus.CANCELLED, draft.now, null, null));
            draft.record(Event.SUSPENSION_CANCELLED, pending, actor, Details.none());
        }
    }

    private static void open(Draft draft, UUID id, Question question, int level) {
        Question.Policy policy = question.policy();
        Level asked = policy.levels().get(0);
        SuspensionRow suspension = new SuspensionRow(
                id,
                draft.origin.id(),
                draft.origin.initiator(),
                draft.node(),
                question.title(),
                question.payload(),
                level,
                asked.ask(),
                Words.of(policy.behaviorOfThisLevel()),
                JsonBinding.write(policy),
                draft.now,
                asked.expiry().from(draft.now),
                SuspensionRow.Standing.OPEN);
        draft.suspendOn(suspension);
        draft.record(
                Event.SUSPENSION_CREATED,
                suspension,
                null,
                Details.of("title", question.title())
                        .and("level", level)
                        .and("ask", asked.ask())
                        .and("expiresAt", suspension.expiresAt()));
    }

    private static Reply whyClosed(SuspensionRow suspension, Stimulus.Decide decide) {
        boolean repeated = suspension.standing().decisions().stream()
                .anyMatch(earlier -> earlier.verdict() == decide.verdict()
                        && earlier.actor().equals(Optional.of(decide.actor().id())));
        if (repeated) {
            return Reply.REPEATED;
        }
        return suspension.standing().status() == SuspensionStatus.EXPIRED ? Reply.TOO_LATE : Reply.REFUSED;
    }

    private static void timeOut(Draft draft, SuspensionRow suspension) {
        switch (suspension.behavior()) {
            case ESCALATE -> {
                UUID successor = draft.ids.get();
                Question.Policy above = suspension.readPolicy().escalated();
                markExpired(draft, suspension, null, successor);
                open(
                        draft,
                        successor,
                        new Question(suspension.title(), suspension.payload(), above),
                        suspension.level() + 1);
            }
            case AUTO_APPROVE -> decideByTimeout(draft, suspension, Verdict.APPROVED);
            case AUTO_REJECT -> decideByTimeout(draft, suspension, Verdict.REJECTED);
            case BRANCH -> {
                markExpired(draft, suspension, null, null);
                draft.follow(requireNonNull(suspension.readPolicy().paths().timedOut(), "No timed-out path is stored"));
            }
            case FAIL -> {
                markExpired(draft, suspension, null, null);
                draft.follow(new Exit.Fail(timeoutFailure(suspension)));
            }
        }
    }

    private static void decideByTimeout(Draft draft, SuspensionRow suspension, Verdict verdict) {
        Decision decision = Decision.of(null, verdict, Cause.TIMEOUT, null, draft.now);
        markExpired(draft, suspension, decision, null);
        resume(draft, suspension, decision);
    }

    private static void markExpired(
            Draft draft, SuspensionRow suspension, @Nullable Decision decision, @Nullable UUID successor) {
        draft.put(suspension.closed(SuspensionStatus.EXPIRED, draft.now, decision, successor));
        draft.record(
                Event.SUSPENSION_EXPIRED,
                suspension,
                null,
                Details.of("timeoutBehavior", suspension.behavior())
                        .and("level", suspension.level())
                        .and("expiresAt", suspension.expiresAt())
                        .and("successorId", successor));
    }

    private static void resume(Draft draft, SuspensionRow suspension, Decision decision) {
        Question.Paths paths = suspension.readPolicy().paths();
        if (paths.recorded()) {
            draft.followWith(Json.of(decision), paths.of(decision.verdict()));
        } else {
            draft.follow(paths.of(decision.verdict()));
        }
    }

    private static Failure timeoutFailure(SuspensionRow suspension) {
        String stored = suspension.timeoutBehavior();
        String unknown = Words.spells(stored, TimeoutBehavior.FAIL)
                ? ""
                : " Its timeout behaviour, " + Text.quote(stored) + ", is not known.";
        return Failure.of(
                FailureCodes.TIMEOUT,
                "Node " + Text.quote(suspension.node()) + " had no answer by its timeout at " + suspension.expiresAt()
                        + "." + unknown);
    }
}
