package dev.fermata.internal.transition;

import dev.fermata.execution.Failure;
import dev.fermata.internal.definition.BatchNode;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.JoinNode;
import dev.fermata.internal.definition.Question;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to happen at the node where a worker stopped. */
public sealed interface Next {
    /**
     * The node is to run.
     *
     * @param armsUndo whether it is a step with an undo, which must be on record before the step starts
     * @param keepFor how long the same worker keeps the lease; null to let any worker have it
     */
    record Run(boolean armsUndo, @Nullable Duration keepFor) implements Next {}

    /** The execution completes or fails. */
    record Leave(Exit exit) implements Next {}

    /** The latest step on the agenda has been undone. */
    record Undone() implements Next {}

    /** The latest entry on the agenda stands for completed children, and these are the last one's steps to undo. */
    record UndoChild(List<Agenda.Armed> steps) implements Next {}

    record RetryLater(Failure failure, Duration delay) implements Next {}

    record Stall(Failure failure) implements Next {}

    /** The attempt was cut short through no fault of the step's, and does not count. */
    record HandBack(Duration delay) implements Next {}

    /** The execution waits, without a worker. */
    sealed interface Wait extends Next {}

    record Suspend(Question question) implements Wait {}

    record AwaitSignal(String signal, Expiry expiry, Question.Policy policy) implements Wait {}

    record Sleep(Expiry until) implements Wait {}

    record Spawn(List<JoinNode.Seed> seeds, boolean failFast) implements Wait {}

    record AddItems(BatchNode.Plan plan, BatchNode.Items items) implements Wait {}
}
