package dev.fermata.execution;

/** The result of a cancellation, a retry, a skipped undo or an erasure, which may have come too late. */
public interface ExecutionChange {
    /** False if the execution's status did not allow the change. */
    boolean isApplied();

    /** The execution after the call. */
    Execution execution();
}
