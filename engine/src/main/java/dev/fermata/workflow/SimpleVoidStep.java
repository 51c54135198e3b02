package dev.fermata.workflow;

/** A {@link VoidStep} that needs only the state. */
@FunctionalInterface
public interface SimpleVoidStep<S> {
    /** Does the work, like {@link SimpleStep#run(Object)}. */
    void runWithoutResult(S state) throws Exception;
}
