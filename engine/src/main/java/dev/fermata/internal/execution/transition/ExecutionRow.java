package dev.fermata.internal.execution.transition;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored execution.
 *
 * @param waitResult a {@link WaitResult} as JSON, while a worker has yet to put it into the state
 * @param passes how many steps and waits it has passed; idempotency keys are derived from this
 * @param lastSeq the number of its latest event
 */
public record ExecutionRow(
        Origin origin,
        ExecutionStatus status,
        String node,
        String state,
        @Nullable String waitResult,
        PendingCleanup cleanup,
        int passes,
        int lastSeq,
        @Nullable UUID suspensionId,
        @Nullable String outcome,
        @Nullable Failure error,
        Instant createdAt,
        @Nullable Instant endedAt) {

    public UUID id() {
        return origin.id();
    }

    /**
     * The version whose code runs next: a completed child's while that child is being undone, and otherwise its own.
     */
    public DefinitionId workDefinition() {
        return cleanup.currentUndo().map(PendingCleanup.Undo::definition).orElse(origin.definition());
    }
}
