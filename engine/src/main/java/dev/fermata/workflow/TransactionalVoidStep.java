package dev.fermata.workflow;

/** A {@link VoidStep} whose SQL commits together with the execution's progress, or not at all. */
@FunctionalInterface
public interface TransactionalVoidStep<S> {
    /** Does the work, like {@link TransactionalStep#run}. */
    void runWithoutResult(S state, TransactionContext context) throws Exception;
}
