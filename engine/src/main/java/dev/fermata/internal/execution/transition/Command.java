package dev.fermata.internal.execution.transition;

import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.json.InputDigest;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.SignalWaits;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A request to change one execution. Each kind is plain data, and names the rule that applies it. */
public sealed interface Command {
    /** What {@link #targetId} identifies, which tells the write path what to lock. */
    enum Target {
        NEW_EXECUTION,
        EXECUTION,
        SUSPENSION
    }

    Target target();

    UUID targetId();

    /** Runs the command's rule. Only {@link Transition} calls this. */
    Reply applyTo(ExecutionDraft draft);

    /** Whether it can be sent again after a lost commit reply. */
    default boolean isRepeatable() {
        return this instanceof Idempotent;
    }

    /** A command for an existing execution whose id is known. */
    sealed interface OnExecution extends Command {
        UUID executionId();

        @Override
        default Target target() {
            return Target.EXECUTION;
        }

        @Override
        default UUID targetId() {
            return executionId();
        }
    }

    /**
     * Creates an execution.
     *
     * @param suspension opens a suspension at once, instead of handing the first node to a worker
     */
    record Start(
            Origin origin,
            @Nullable Actor initiator,
            String node,
            String state,
            @Nullable SuspensionDefinition suspension,
            @Nullable Signal signal,
            @Nullable InputDigest input)
            implements Command, Idempotent {
        public Start(
                Origin origin,
                @Nullable Actor initiator,
                String node,
                String state,
                @Nullable SuspensionDefinition suspension) {
            this(origin, initiator, node, state, suspension, null, null);
        }

        @Override
        public Target target() {
            return Target.NEW_EXECUTION;
        }

        @Override
        public UUID targetId() {
            return origin.id();
        }

        @Override
        public Reply applyTo(ExecutionDraft draft) {
            throw new IllegalArgumentException("An execution that exists cannot be started");
        }

        /** Stores the signal in the same commit as the new execution. */
        public Start withSignal(Signal first) {
            return new Start(origin, initiator, node, state, suspension, first, input);
        }

        public Start withSlot(Instant slot) {
            return withOrigin(origin.withSlot(slot));
        }

        public Start withOrigin(Origin other) {
            return new Start(other, initiator, node, state, suspension, signal, input);
        }

        public Start withState(String other) {
            return new Start(origin, initiator, node, other, suspension, signal, input);
        }

        public Start withSuspension(SuspensionDefinition other) {
            return new Start(origin, initiator, node, state, other, signal, input);
        }

        boolean hasInputOf(Origin existing) {
            return input == null
                    ? Objects.equals(existing.inputDigest(), origin.inputDigest())
                    : input.matches(existing.inputDigest());
        }
    }

    /**
     * A worker's report of what it did under its lease.
     *
     * @param nextToken the new lease token, if the worker keeps the lease
     * @param state null if the worker made no progress, which leaves the state and the wait result unchanged
     * @param passed whether a step was finished, by its success or by its failure path
     * @param confirmations what the new state needs confirmed; ignored if the state is null
     */
    record Advance(
            UUID executionId,
            UUID token,
            UUID nextToken,
            String node,
            @Nullable String state,
            boolean passed,
            List<ReportedEvent> events,
            NodeOutcome outcome,
            @Nullable Confirmations confirmations)
            implements OnExecution, Idempotent {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return WorkerRules.advance(draft, this);
        }
    }

    /** A worker reports that an attempt is overdue and has not returned. The worker keeps its lease. */
    record Stuck(UUID executionId, UUID token, Failure failure) implements OnExecution, Idempotent {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return WorkerRules.stall(draft, this);
        }
    }

    /** An event that a worker reports. Its data is serialised by the worker, before any lock is taken. */
    record ReportedEvent(
            String type,
            String node,
            String data,
            @Nullable OutboundMessage message,
            @Nullable UUID suspensionId) {

        public ReportedEvent(String node, EventData data, @Nullable OutboundMessage message) {
            this(data.type(), node, data.json(), message, null);
        }
    }

    /** A person's action on a suspension. */
    record ApplyAction(String tenant, UUID suspensionId, ActingUser user, SuspensionAction action) implements Command {
        @Override
        public Target target() {
            return Target.SUSPENSION;
        }

        @Override
        public UUID targetId() {
            return suspensionId;
        }

        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return ActionRules.act(draft, this);
        }

        @Override
        public boolean isRepeatable() {
            return action.isRepeatable();
        }
    }

    record Signal(
            String tenant,
            UUID executionId,
            String name,
            String key,
            String payload,
            @Nullable String actor,
            SignalWaits waits)
            implements OnExecution, Idempotent {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return SignalRules.receive(draft, this);
        }
    }

    /** A notice is applied exactly once, because the same transaction deletes its row. */
    record ApplyNotice(UUID executionId, Notice notice) implements OnExecution {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return notice.applyTo(draft);
        }
    }

    /** Starts queued items of a batch. The write path adds this command when a batch has free slots. */
    record StartItems(UUID executionId, List<ItemRow> items) implements OnExecution {

        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return BatchRules.startItems(draft, items);
        }
    }

    /** The clock has reached a deadline, a reminder or the end of a claim. */
    record Expire(UUID executionId, UUID suspensionId) implements OnExecution, Idempotent {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return SuspensionRules.expire(draft, this);
        }
    }

    /**
     * Moves an execution to a newer version with this state, provided that it still waits on this suspension.
     *
     * @param refreshed the request's new title and payload; null if they stay the same
     * @param confirmations what the new state needs confirmed
     */
    record Move(
            UUID executionId,
            UUID suspensionId,
            MovePlan plan,
            String state,
            @Nullable ApprovalContent refreshed,
            @Nullable Confirmations confirmations)
            implements OnExecution {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return MoveRules.move(draft, this);
        }
    }

    /** With no actor, the application itself cancels. */
    record Cancel(
            String tenant,
            UUID executionId,
            @Nullable Actor actor,
            @Nullable String reason) implements OnExecution {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return OperatorRules.cancel(draft, this);
        }
    }

    /**
     * Skips the undo that has stalled.
     *
     * @param undoKey names the undo that the actor means; null for whichever has stalled
     */
    record SkipUndo(
            String tenant,
            UUID executionId,
            Actor actor,
            String reason,
            @Nullable String undoKey) implements OnExecution {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return UndoRules.skip(draft, this);
        }
    }

    /** With no actor, the application itself retries. */
    record Retry(String tenant, UUID executionId, @Nullable Actor actor, boolean failedItems) implements OnExecution {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return OperatorRules.retry(draft, this);
        }
    }
}
