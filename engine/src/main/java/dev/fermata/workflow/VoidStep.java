package dev.fermata.workflow;

/**
 * A step that returns nothing, so the execution continues with the state that it was given. Pass a reference to a
 * {@code void} method, or a lambda with braces.
 *
 * <p>{@link Step} extends this type only so that the compiler prefers it for a lambda that could be either.
 */
@FunctionalInterface
public interface VoidStep<S> {
    /** Does the work, like {@link Step#run}. */
    void runWithoutResult(S state, StepContext context) throws Exception;
}
