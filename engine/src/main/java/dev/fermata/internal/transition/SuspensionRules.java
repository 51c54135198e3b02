package dev.fermata.internal.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.event.Event;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Words;
import dev.fermata.json.Json;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Expiry;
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

    static void openForSignal(Draft draft, Next.AwaitSignal wait) {
        open(
                draft,
                draft.ids.get(),
                new Question(draft.node(), "null", wait.policy()),
                0,
                null,
                wait.signal(),
                wait.expiry());
    }

    static Reply decide(Draft draft, Stimulus.Decide decide) {
        SuspensionRow suspension = draft.suspension(decide.suspensionId());
        if (suspension == null || !draft.origin.tenant().equals(decide.tenant())) {
            return Reply.NOT_FOUND;
        }
        Actor actor = decide.actor();
        Assignees ask = suspension.ask();
        boolean asked = ask != null && ask.includes(actor);
        if (ask == null || (!asked && !actor.hasRole(Role.ADMIN))) {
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

    /** A signal that comes after the deadline loses to it, like a decision. */
    static void expireIfOverdue(Draft draft) {
        SuspensionRow pending = draft.pendingSuspension();
        if (pending != null && pending.signal() != null && pending.isOverdueAt(draft.now)) {
            timeOut(draft, pending);
        }
    }

    static void cancelPending(Draft draft, @Nullable String actor) {
        SuspensionRow pending = draft.pendingSuspension();
        if (pending != null) {
            draft.put(pending.closed(SuspensionStatus.CANCELLED, draft.now, null, null));
            draft.record(Event.SUSPENSION_CANCELLED, pending, actor, Details.none());
        }
    }

    private static void open(Draft draft, UUID id, Question question, int level) {
        Level asked = question.policy().levels().get(0);
        open(draft, id, question, level, asked.ask(), null, asked.expiry());
    }

    private static void open(
            Draft draft,
            UUID id,
            Question question,
            int level,
            @Nullable Assignees ask,
            @Nullable String signal,
            Expiry expiry) {
        Question.Policy policy = question.policy();
        SuspensionRow suspension = new SuspensionRow(
                id,
                draft.origin.id(),
                draft.origin.initiator(),
                draft.node(),
                question.title(),
                question.payload(),
                level,
                ask,
                signal,
                Words.of(policy.behaviorOfThisLevel()),
                JsonBinding.write(policy),
                draft.now,
                expiry.from(draft.now),
                SuspensionRow.Standing.OPEN);
        draft.suspendOn(suspension);
        draft.record(
                Event.SUSPENSION_CREATED,
                suspension,
                null,
                Details.of("title", question.title())
                        .and("level", level)
                        .and("ask", ask)
                        .and("signal", signal)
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
                EndingRules.follow(
                        draft,
                        requireNonNull(suspension.readPolicy().paths().timedOut(), "No timed-out path is stored"));
            }
            case FAIL -> {
                markExpired(draft, suspension, null, null);
                EndingRules.follow(draft, new Exit.Fail(timeoutFailure(suspension)));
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
            EndingRules.follow(draft, paths.of(decision.verdict()));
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
