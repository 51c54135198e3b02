package dev.fermata.workflow;

/** Code that runs at least once. Give outside systems the {@linkplain StepContext#idempotencyKey idempotency key}. */
@FunctionalInterface
public interface Step<S> extends VoidStep<S> {
    /**
     * Does the work and returns the next state, which is never null.
     *
     * @throws Exception to fail this attempt; a {@link NonRetryableException} ends the attempts
     */
    S run(S state, StepContext context) throws Exception;

    @Override
    default void runWithoutResult(S state, StepContext context) throws Exception {
        run(state, context);
    }
}
