package dev.fermata.workflow;

/** Code whose SQL commits together with the execution's progress, or not at all. */
@FunctionalInterface
public interface TransactionalStep<S> extends TransactionalVoidStep<S> {
    /**
     * Does the work on {@link TransactionContext#connection} and returns the next state, which is never null.
     *
     * @throws Exception to roll back and fail this attempt
     */
    S run(S state, TransactionContext context) throws Exception;

    @Override
    default void runWithoutResult(S state, TransactionContext context) throws Exception {
        run(state, context);
    }
}
