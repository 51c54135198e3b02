package dev.fermata.workflow;

/** A {@link Step} that needs only the state. */
@FunctionalInterface
public interface SimpleStep<S> extends Step<S>, SimpleVoidStep<S> {
    /** Does the work and returns the next state, which is never null. */
    S run(S state) throws Exception;

    @Override
    default S run(S state, StepContext context) throws Exception {
        return run(state);
    }

    @Override
    default void runWithoutResult(S state) throws Exception {
        run(state);
    }
}
