package dev.fermata.event;

import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * Something that happened to an execution. It is committed together with the change that it describes.
 *
 * <p>Later releases may add types, and fields to {@link #data}. docs/reference/events.md lists both.
 */
public interface Event {
    String EXECUTION_STARTED = "execution.started";
    String EXECUTION_STALLED = "execution.stalled";
    String EXECUTION_RETRIED = "execution.retried";
    String EXECUTION_MOVED = "execution.moved";
    String EXECUTION_COMPLETED = "execution.completed";
    String EXECUTION_FAILED = "execution.failed";
    String EXECUTION_CANCELLED = "execution.cancelled";
    String EXECUTION_UNWINDING = "execution.unwinding";
    String EXECUTION_ERASED = "execution.erased";
    String STEP_COMPLETED = "step.completed";
    String STEP_FAILED = "step.failed";
    String CONDITION_EVALUATED = "condition.evaluated";
    String MESSAGE_QUEUED = "message.queued";
    String SUSPENSION_CREATED = "suspension.created";
    String SUSPENSION_DECIDED = "suspension.decided";
    String SUSPENSION_REMINDED = "suspension.reminded";
    String SUSPENSION_CLAIMED = "suspension.claimed";
    String SUSPENSION_RELEASED = "suspension.released";
    String SUSPENSION_DELEGATED = "suspension.delegated";
    String SUSPENSION_REASSIGNED = "suspension.reassigned";
    String SUSPENSION_RESCHEDULED = "suspension.rescheduled";
    String SUSPENSION_EXTENDED = "suspension.extended";
    String SUSPENSION_REFRESHED = "suspension.refreshed";
    String SUSPENSION_COMMENTED = "suspension.commented";
    String SUSPENSION_RESUBMITTED = "suspension.resubmitted";
    String SUSPENSION_EXPIRED = "suspension.expired";
    String SUSPENSION_CANCELLED = "suspension.cancelled";
    String LEVEL_SKIPPED = "level.skipped";
    String APPROVAL_VOIDED = "approval.voided";
    String SIGNAL_RECEIVED = "signal.received";
    String SIGNAL_CONSUMED = "signal.consumed";
    String SLEEP_STARTED = "sleep.started";
    String SLEEP_ENDED = "sleep.ended";
    String CHILDREN_STARTED = "children.started";
    String CHILDREN_ENDED = "children.ended";
    String ITEMS_RETRIED = "items.retried";
    String ITEMS_CANCELLED = "items.cancelled";
    String UNDO_COMPLETED = "undo.completed";
    String UNDO_FAILED = "undo.failed";
    String UNDO_SKIPPED = "undo.skipped";

    /** Unique, and the same on every delivery. Use it to recognise a repeat. */
    default String id() {
        return executionId() + ":" + seq();
    }

    /** The event's position in its execution's history, from 1 and without gaps. */
    int seq();

    /** One of the constants above, or a type of a later release. */
    String type();

    /** The time by the database's clock. */
    Instant at();

    String tenant();

    UUID executionId();

    String workflow();

    /** The workflow's version that the execution is on now. */
    int version();

    /** The execution's key, if it was started with one. */
    Optional<String> key();

    /** The workflow's node that it happened at. */
    Optional<String> node();

    /** Who caused it. Empty if the engine or a timer did. */
    Optional<String> actor();

    /** The suspension that a {@code suspension.*} event is about. */
    Optional<UUID> suspensionId();

    /** A JSON object with the details of this type of event. */
    Json data();
}
