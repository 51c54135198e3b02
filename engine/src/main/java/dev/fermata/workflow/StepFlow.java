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
     * counts as failed. It keeps its worker until it has returned, and its retry, failure path and undo wait for that.
     * If that takes long, the execution is stalled in the meantime.
     */
    StepFlow<S> timeout(Duration timeout);

    /**
     * The failure path, taken when the attempts run out or an error is not retryable. Without one, running out of
     * attempts stalls the execution, and an error that is not retryable fails it.
     */
    StepFlow<S> ifFailed(Route<S> path);

    /** A failure path that first puts the failure into the state. */
    StepFlow<S> ifFailed(BiFunction<S, Failure, S> record, Route<S> path);

    /**
     * How to undo the step if the execution later fails or is cancelled. Undos run latest first, under their step's
     * retry policy and timeout. One that runs out of attempts, or throws an error that is not retryable, stalls the
     * execution.
     *
     * <p>The undo is registered before the step starts, so it also runs if the step failed half-way or never began. It
     * must therefore cope with there being nothing to undo.
     *
     * <p>It also runs if the step's execution was a child that completed, and an ancestor fails or is cancelled. For a
     * batch's items that requires {@link BatchSpec#undoCompletedItems}.
     */
    StepFlow<S> undo(SimpleStep<S> undo);

    /** An undo that needs to know {@linkplain StepContext#undoneKey which run} of the step it undoes. */
    StepFlow<S> undo(Step<S> undo);

    /** An undo that returns nothing. */
    StepFlow<S> undo(SimpleVoidStep<S> undo);

    /** An undo that returns nothing, and needs its context. */
    StepFlow<S> undo(VoidStep<S> undo);

    /** An undo whose SQL commits together with the execution's progress. */
    StepFlow<S> transactionalUndo(TransactionalStep<S> undo);

    /** A transactional undo that returns nothing. */
    StepFlow<S> transactionalUndo(TransactionalVoidStep<S> undo);
}
