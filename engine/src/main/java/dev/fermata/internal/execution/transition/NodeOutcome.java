package dev.fermata.internal.execution.transition;

import dev.fermata.execution.Failure;
import dev.fermata.internal.workflow.definition.BatchNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to happen at the node where a worker stopped. */
public sealed interface NodeOutcome {
    /**
     * The node is to run.
     *
     * @param armsUndo whether it is a step with an undo, which must be on record before the step starts
     * @param keepFor how long the same worker keeps the lease; null to let any worker have it
     */
    record Run(boolean armsUndo, @Nullable Duration keepFor) implements NodeOutcome {}

    /** The execution completes or fails. */
    record Leave(Exit exit) implements NodeOutcome {}

    /** The latest step on the agenda has been undone. */
    record Undone() implements NodeOutcome {}

    /** The latest entry on the agenda stands for completed children, and these are the last one's steps to undo. */
    record UndoChild(List<PendingCleanup.Undo> steps) implements NodeOutcome {}

    record RetryLater(Failure failure, Duration delay) implements NodeOutcome {}

    record Stall(Failure failure) implements NodeOutcome {}

    /** The attempt was cut short through no fault of the step's, and does not count. */
    record HandBack(Duration delay) implements NodeOutcome {}

    /** The execution waits, without a worker. */
    sealed interface Wait extends NodeOutcome {}

    record Suspend(SuspensionDefinition question) implements Wait {}

    record AwaitSignal(String signal, Expiry expiry, SuspensionDefinition.Policy policy) implements Wait {}

    record Sleep(Expiry until) implements Wait {}

    record Spawn(List<JoinNode.ChildStart> seeds, boolean failFast) implements Wait {}

    record AddItems(BatchNode.Plan plan, BatchNode.Items items) implements Wait {}
}
