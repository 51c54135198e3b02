package dev.fermata.execution;

/** The answer to a cancellation, a retry, a skipped undo or an erasure, which the execution's own progress may have overtaken. */
public interface ExecutionChange {
    /** False if the execution's status did not allow the change. */
    boolean isApplied();

    /** The execution after the call. */
    Execution execution();
}
