package dev.fermata.workflow;

import dev.fermata.execution.Failure;
import java.time.Duration;
import java.util.function.BiFunction;

/** A flow whose last node is a step, which these methods adjust. */
public interface StepFlow<S> extends Flow<S> {
    /** How the step is retried; {@link RetryPolicy#standard} by default. */
    StepFlow<S> retry(RetryPolicy policy);

    /**
     * How long one attempt may take; there is no limit by default. An attempt that takes longer is interrupted and
     * counts as failed. Its retry, its failure path and its undo wait until it has returned, and it keeps its worker.
     * If that takes long, the execution is stalled meanwhile.
     */
    StepFlow<S> timeout(Duration timeout);

    /**
     * The failure path, taken when the attempts run out or an error is not retryable. Without one, the first stalls the
     * execution and the second fails it.
     */
    StepFlow<S> ifFailed(Route<S> path);

    /** A failure path that first puts the failure into the state. */
    StepFlow<S> ifFailed(BiFunction<S, Failure, S> record, Route<S> path);

    /**
     * How to take the step back if the execution later fails or is cancelled. Undos run latest first, under their
     * step's retry policy and timeout, and one that fails for good stalls the execution.
     *
     * <p>The undo is on record before the step starts, so it also runs if the step failed half-way or never began. It
     * must therefore cope with there being nothing to take back.
     *
     * <p>It also runs if the step's execution was a child that completed, and an ancestor fails or is cancelled. For a
     * batch's items that takes {@link BatchSpec#undoCompletedItems}.
     */
    StepFlow<S> undo(SimpleStep<S> undo);

    /** An undo that wants to know {@linkplain StepContext#undoneKey which run} of the step it takes back. */
    StepFlow<S> undo(Step<S> undo);

    /** An undo whose SQL commits together with the execution's progress. */
    StepFlow<S> transactionalUndo(TransactionalStep<S> undo);
}
