package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.Failure;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Escalation;
import dev.fermata.internal.event.data.EventData.SuspensionCancelled;
import dev.fermata.internal.event.data.EventData.SuspensionCreated;
import dev.fermata.internal.event.data.EventData.SuspensionExpired;
import dev.fermata.internal.execution.transition.SuspensionRow.Terms;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Resolution;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;
import dev.fermata.json.Json;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens suspensions, and closes them on a timeout or a cancellation. People's actions are in {@link ActionRules}. */
final class SuspensionRules {
    private SuspensionRules() {}

    /** What a new suspension takes from its predecessor or from its definition. */
    record Content(String title, String payload, @Nullable String originalPayload, Policy policy) {
        static Content of(SuspensionRow before, Policy policy) {
            return new Content(before.title(), before.payload(), before.terms().originalPayload(), policy);
        }
    }

    static void open(ExecutionDraft draft, SuspensionDefinition definition) {
        Policy policy = definition.policy();
        LevelRules.openRound(
                draft,
                draft.ids.get(),
                new Content(definition.title(), definition.payload(), null, policy),
                Escalation.start(policy.levels(), definition.eligibility(), definition.returns())
                        .orElseThrow());
    }

    static void openForSignal(ExecutionDraft draft, NodeOutcome.AwaitSignal wait) {
        Terms terms = new Terms("null", null, null, wait.expiry().from(draft.now), Ballot.BLANK, 0);
        Content content = new Content(draft.node(), "null", null, wait.policy());
        suspend(
                draft,
                newRow(
                        draft,
                        draft.ids.get(),
                        content,
                        0,
                        wait.signal(),
                        wait.policy().onTimeout(),
                        terms));
    }

    /** Asks the initiator to correct what was returned. A timeout here always fails. */
    static void openCorrection(ExecutionDraft draft, UUID id, SuspensionRow returned, Policy policy) {
        Terms terms = new Terms(
                returned.payload(),
                null,
                Assignees.user(requireNonNull(returned.initiator())),
                requireNonNull(policy.correction()).from(draft.now),
                returned.ballot().forCorrection(),
                0);
        suspend(draft, newRow(draft, id, Content.of(returned, policy), 0, null, TimeoutBehavior.FAIL, terms));
    }

    /** Does what is due: the expiry, or else a reminder or the end of a claim. */
    static Reply expire(ExecutionDraft draft, Command.Expire expire) {
        SuspensionRow suspension = draft.suspension(expire.suspensionId());
        if (suspension == null || !suspension.isPending()) {
            return Reply.REFUSED;
        }
        suspension = DowntimeRules.extend(draft, suspension);
        if (!suspension.isOverdueAt(draft.now)) {
            return ReminderRules.wake(draft, suspension);
        }
        timeOut(draft, suspension);
        return Reply.APPLIED;
    }

    /** A signal that comes after the deadline is too late for the wait, even if the sweep has not run yet. */
    static void expireIfOverdue(ExecutionDraft draft) {
        SuspensionRow pending = draft.pendingSuspension();
        if (pending != null && pending.signal() != null && pending.isOverdueAt(draft.now)) {
            timeOut(draft, pending);
        }
    }

    static void cancelPending(ExecutionDraft draft, @Nullable String actor) {
        SuspensionRow pending = draft.pendingSuspension();
        if (pending != null) {
            draft.put(pending.closed(SuspensionStatus.CANCELLED, draft.now, null));
            draft.record(new SuspensionCancelled(), pending, actor);
        }
    }

    static void timeOut(ExecutionDraft draft, SuspensionRow suspension) {
        switch (suspension.behavior()) {
            case ESCALATE -> LevelRules.escalate(draft, suspension);
            case AUTO_APPROVE -> decideByTimeout(draft, suspension, Verdict.APPROVED);
            case AUTO_REJECT -> decideByTimeout(draft, suspension, Verdict.REJECTED);
            case BRANCH -> {
                markExpired(draft, suspension, null);
                EndingRules.follow(
                        draft,
                        requireNonNull(suspension.readPolicy().paths().timedOut(), "No timed-out path is stored"));
            }
            case FAIL -> {
                markExpired(draft, suspension, null);
                EndingRules.follow(draft, new Exit.Fail(timeoutFailure(suspension)));
            }
        }
    }

    /** Takes the path of a verdict, from a suspension that it has closed. */
    static void resume(ExecutionDraft draft, SuspensionRow closed, SuspensionDefinition.Paths paths, Verdict verdict) {
        // A path that continues after a rejection or a return may change what earlier stages have approved.
        boolean sentBack = verdict != Verdict.APPROVED && paths.of(verdict) instanceof Exit.To;
        if (paths.recorded() || sentBack || draft.cleanup().confirmations() != null) {
            List<Json> original = Stream.ofNullable(closed.terms().originalPayload())
                    .map(Json::parse)
                    .toList();
            Resolution resolution = new Resolution(verdict, closed.counted(), Json.parse(closed.payload()), original);
            draft.followWith(Json.of(resolution), paths.of(verdict));
        } else {
            EndingRules.follow(draft, paths.of(verdict));
        }
    }

    static SuspensionRow newRow(
            ExecutionDraft draft,
            UUID id,
            Content content,
            int level,
            @Nullable String signal,
            TimeoutBehavior behavior,
            Terms terms) {
        return new SuspensionRow(
                id,
                draft.origin.id(),
                draft.origin.definition().workflow(),
                draft.origin.initiator(),
                draft.node(),
                content.title(),
                level,
                signal,
                EnumNames.of(behavior),
                JsonBinding.write(content.policy()),
                draft.now,
                terms,
                SuspensionRow.State.OPEN);
    }

    static void suspend(ExecutionDraft draft, SuspensionRow suspension) {
        draft.suspendOn(suspension);
        draft.record(
                new SuspensionCreated(
                        suspension.title(),
                        suspension.level(),
                        suspension.terms().ask(),
                        suspension.signal(),
                        suspension.expiresAt()),
                suspension,
                null);
    }

    private static void decideByTimeout(ExecutionDraft draft, SuspensionRow suspension, Verdict verdict) {
        Decision decision = Decision.of(null, verdict, Cause.TIMEOUT, null, draft.now);
        SuspensionRow expired = markExpired(draft, draft.decide(suspension, decision), null);
        resume(draft, expired, suspension.readPolicy().paths(), verdict);
    }

    static SuspensionRow markExpired(ExecutionDraft draft, SuspensionRow suspension, @Nullable UUID successor) {
        if (successor == null) {
            LevelRules.skipRemaining(draft, suspension);
        }
        SuspensionRow expired = suspension.closed(SuspensionStatus.EXPIRED, draft.now, successor);
        draft.put(expired);
        draft.record(
                new SuspensionExpired(suspension.behavior(), suspension.level(), suspension.expiresAt(), successor),
                suspension,
                null);
        return expired;
    }

    private static Failure timeoutFailure(SuspensionRow suspension) {
        String stored = suspension.timeoutBehavior();
        String unknown = EnumNames.matches(stored, TimeoutBehavior.FAIL)
                ? ""
                : " Its timeout behaviour, " + Text.quote(stored) + ", is not known.";
        return Failure.of(
                FailureCodes.TIMEOUT,
                "Node " + Text.quote(suspension.node()) + " had no answer by its timeout at " + suspension.expiresAt()
                        + "." + unknown);
    }
}
