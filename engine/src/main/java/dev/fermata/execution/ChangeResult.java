package dev.fermata.execution;

/** The answer to a cancellation or a retry, which the execution's own progress may have overtaken. */
public interface ChangeResult {
    /** False if the execution's status did not allow the change. */
    boolean isApplied();

    /** The execution after the call. */
    Execution execution();
}
