package dev.fermata.internal.event.data;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static dev.fermata.internal.event.data.Personal.Kind.ASSIGNEES;
import static dev.fermata.internal.event.data.Personal.Kind.FAILURE;
import static dev.fermata.internal.event.data.Personal.Kind.TEXT;
import static dev.fermata.internal.event.data.Personal.Kind.USER_ID;
import static dev.fermata.internal.event.data.Personal.Kind.USER_IDS;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.execution.Progress;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The data of an event, with one record for each type. A record's components are the fields of the JSON that is stored
 * and published, in that order, so none may be renamed. Null is left out. docs/reference/events.md lists the fields.
 *
 * <p>Mark each component that can hold text as {@link Personal} or {@link Impersonal}. Erasure follows the marks.
 */
public sealed interface EventData {
    /** Decodes an event's data. Null for a type of a later release. */
    static @Nullable EventData of(Event event) {
        return EventRecords.recordOf(event.type())
                .map(record -> JsonBinding.readEventData(event.data().toString(), record))
                .orElse(null);
    }

    /** One of the constants of {@link Event}. */
    default String type() {
        return EventRecords.typeOf(this);
    }

    default String json() {
        return JsonBinding.writeEventData(this);
    }

    /** How an admin changes the voters. */
    enum VoterOperation {
        REASSIGN,
        ADD,
        REMOVE
    }

    /** What changed the content that was approved. */
    enum VoidCause {
        EDIT,
        MOVE
    }

    @EventType(Event.EXECUTION_STARTED)
    record ExecutionStarted(int version) implements EventData {}

    @EventType(Event.EXECUTION_STALLED)
    record ExecutionStalled(@Personal(FAILURE) Failure error) implements EventData {}

    @EventType(Event.EXECUTION_RETRIED)
    record ExecutionRetried() implements EventData {}

    @EventType(Event.EXECUTION_MOVED)
    record ExecutionMoved(
            int fromVersion, int toVersion, @Impersonal String fromNode) implements EventData {}

    @EventType(Event.EXECUTION_COMPLETED)
    record ExecutionCompleted(@Impersonal String outcome) implements EventData {}

    @EventType(Event.EXECUTION_FAILED)
    record ExecutionFailed(@Personal(FAILURE) Failure error) implements EventData {}

    @EventType(Event.EXECUTION_CANCELLED)
    record ExecutionCancelled(@Personal(TEXT) @Nullable String reason) implements EventData {}

    @EventType(Event.EXECUTION_UNWINDING)
    record ExecutionUnwinding(
            ExecutionStatus to,
            @Personal(FAILURE) @Nullable Failure error,
            @Personal(TEXT) @Nullable String reason) implements EventData {}

    @EventType(Event.EXECUTION_ERASED)
    record ExecutionErased(@JsonInclude(NON_DEFAULT) int unsent) implements EventData {}

    @EventType(Event.STEP_COMPLETED)
    record StepCompleted(int attempt) implements EventData {}

    @EventType(Event.STEP_FAILED)
    record StepFailed(
            int attempt,
            @Personal(FAILURE) Failure error,
            @Nullable Duration retryIn) implements EventData {}

    @EventType(Event.CONDITION_EVALUATED)
    record ConditionEvaluated(boolean result) implements EventData {}

    @EventType(Event.MESSAGE_QUEUED)
    record MessageQueued(@Impersonal String destination) implements EventData {}

    @EventType(Event.SUSPENSION_CREATED)
    record SuspensionCreated(
            @Personal(TEXT) String title,
            int level,
            @Personal(ASSIGNEES) @Nullable Assignees ask,
            @Impersonal @Nullable String signal,
            Instant expiresAt)
            implements EventData {}

    @EventType(Event.SUSPENSION_DECIDED)
    record SuspensionDecided(
            Verdict verdict,
            Cause cause,
            @Personal(TEXT) @Nullable String comment,
            @Personal(USER_ID) @Nullable String onBehalfOf,
            @JsonInclude(NON_DEFAULT) boolean edited,
            @Personal(USER_IDS) @Nullable List<String> voided,
            SuspensionStatus status)
            implements EventData {}

    @EventType(Event.SUSPENSION_REMINDED)
    record SuspensionReminded(int reminder, Instant expiresAt) implements EventData {}

    @EventType(Event.SUSPENSION_CLAIMED)
    record SuspensionClaimed(Instant until) implements EventData {}

    @EventType(Event.SUSPENSION_RELEASED)
    record SuspensionReleased(@Personal(USER_ID) String claimedBy) implements EventData {}

    @EventType(Event.SUSPENSION_DELEGATED)
    record SuspensionDelegated(
            @Personal(USER_ID) String to,
            @Personal(TEXT) @Nullable String comment) implements EventData {}

    @EventType(Event.SUSPENSION_REASSIGNED)
    record SuspensionReassigned(
            VoterOperation change,
            @Personal(ASSIGNEES) Assignees people,
            @Personal(ASSIGNEES) Assignees ask,
            @Personal(TEXT) String reason,
            @Personal(USER_IDS) @Nullable List<String> voided,
            SuspensionStatus status)
            implements EventData {}

    @EventType(Event.SUSPENSION_RESCHEDULED)
    record SuspensionRescheduled(
            Instant from, Instant expiresAt, @Personal(TEXT) String reason) implements EventData {}

    @EventType(Event.SUSPENSION_EXTENDED)
    record SuspensionExtended(Instant from, Instant expiresAt, Duration lost) implements EventData {}

    @EventType(Event.SUSPENSION_REFRESHED)
    record SuspensionRefreshed(
            @Personal(TEXT) String title,
            Instant expiresAt,
            @Personal(USER_IDS) @Nullable List<String> voided) implements EventData {}

    @EventType(Event.SUSPENSION_COMMENTED)
    record SuspensionCommented(@Personal(TEXT) String comment) implements EventData {}

    @EventType(Event.SUSPENSION_RESUBMITTED)
    record SuspensionResubmitted(@Personal(TEXT) @Nullable String comment, UUID successorId) implements EventData {}

    @EventType(Event.SUSPENSION_EXPIRED)
    record SuspensionExpired(
            TimeoutBehavior timeoutBehavior,
            int level,
            Instant expiresAt,
            @Nullable UUID successorId) implements EventData {}

    @EventType(Event.SUSPENSION_CANCELLED)
    record SuspensionCancelled() implements EventData {}

    @EventType(Event.LEVEL_SKIPPED)
    record LevelSkipped(int level, @Personal(ASSIGNEES) Assignees ask) implements EventData {}

    @EventType(Event.APPROVAL_VOIDED)
    record ApprovalVoided(VoidCause cause) implements EventData {}

    @EventType(Event.SIGNAL_RECEIVED)
    record SignalReceived(@Impersonal String signal) implements EventData {}

    @EventType(Event.SIGNAL_CONSUMED)
    record SignalConsumed(@Impersonal String signal, int receivedSeq) implements EventData {}

    @EventType(Event.SLEEP_STARTED)
    record SleepStarted(Instant until) implements EventData {}

    @EventType(Event.SLEEP_ENDED)
    record SleepEnded() implements EventData {}

    @EventType(Event.CHILDREN_STARTED)
    record ChildrenStarted() implements EventData {}

    @EventType(Event.CHILDREN_ENDED)
    record ChildrenEnded(@Impersonal Progress progress) implements EventData {}

    @EventType(Event.ITEMS_RETRIED)
    record ItemsRetried(int items) implements EventData {}

    @EventType(Event.ITEMS_CANCELLED)
    record ItemsCancelled(@Personal(TEXT) @Nullable String reason) implements EventData {}

    @EventType(Event.UNDO_COMPLETED)
    record UndoCompleted(int attempt, @Nullable UUID childId) implements EventData {}

    @EventType(Event.UNDO_FAILED)
    record UndoFailed(
            int attempt,
            @Nullable UUID childId,
            @Personal(FAILURE) Failure error,
            @Nullable Duration retryIn) implements EventData {}

    @EventType(Event.UNDO_SKIPPED)
    record UndoSkipped(
            @Personal(TEXT) String reason, @Nullable UUID childId) implements EventData {}
}
