package dev.fermata.internal.execution.transition;

import dev.fermata.execution.Failure;
import dev.fermata.internal.workflow.definition.BatchNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is to happen at the node where a worker stopped. Each kind names the rule that applies it. */
public sealed interface NodeOutcome {
    /** Runs the outcome's rule. The token is that of the new lease, if the worker keeps it. */
    void applyTo(ExecutionDraft draft, UUID nextToken);

    /**
     * The node is ready to run.
     *
     * @param registersUndo whether it is a step with an undo, which must be committed before the step starts
     * @param keepFor how long the same worker keeps the lease; null to let any worker claim it
     */
    record Run(boolean registersUndo, @Nullable Duration keepFor) implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            WorkerRules.run(draft, this, nextToken);
        }
    }

    /** The execution completes or fails. */
    record Leave(Exit exit) implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            EndingRules.follow(draft, exit);
        }
    }

    /** The latest registered undo has run. */
    record Undone() implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            EndingRules.dropNextUndo(draft);
        }
    }

    /** The latest registered undo is a range of completed children, and these are the undos of the last child. */
    record UndoChild(List<PendingCleanup.Undo> steps) implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            UndoRules.expand(draft, steps);
        }
    }

    record RetryLater(Failure failure, Duration delay) implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            draft.retryAfter(failure, delay);
        }
    }

    record Stall(Failure failure) implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            draft.stall(failure);
        }
    }

    /** The attempt was interrupted for a reason outside the step, and does not count. */
    record Requeue(Duration delay) implements NodeOutcome {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            draft.requeueAfter(delay);
        }
    }

    /** The execution waits, without a worker. */
    sealed interface Wait extends NodeOutcome {}

    record Suspend(SuspensionDefinition definition) implements Wait {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            SuspensionRules.open(draft, definition);
        }
    }

    record AwaitSignal(String signal, Expiry expiry, SuspensionDefinition.Policy policy) implements Wait {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            SignalRules.await(draft, this);
        }
    }

    record Sleep(Expiry until) implements Wait {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            WorkerRules.sleep(draft, until.from(draft.now));
        }
    }

    record Spawn(List<JoinNode.ChildStart> children, boolean failFast) implements Wait {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            ChildRules.spawn(draft, this);
        }
    }

    record AddItems(BatchNode.Plan plan, BatchNode.Items items) implements Wait {
        @Override
        public void applyTo(ExecutionDraft draft, UUID nextToken) {
            BatchRules.addPage(draft, this);
        }
    }
}
