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
     * counts as failed, whether or not it stops.
     */
    StepFlow<S> timeout(Duration timeout);

    /**
     * The failure path, taken when the attempts run out or an error is not retryable. Without one, the first stalls the
     * execution and the second fails it.
     */
    StepFlow<S> ifFailed(Route<S> path);

    /** A failure path that first puts the failure into the state. */
    StepFlow<S> ifFailed(BiFunction<S, Failure, S> record, Route<S> path);
}
