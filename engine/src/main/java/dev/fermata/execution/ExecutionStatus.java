package dev.fermata.execution;

/** An execution's status. */
public enum ExecutionStatus {
    /** A step runs, is about to run, or will be retried. */
    RUNNING,
    /** It waits for a person or a signal. */
    SUSPENDED,
    /** It waits for a timer or for its children. */
    WAITING,
    /** It needs an operator to retry or cancel it. */
    STALLED,
    COMPLETED,
    FAILED,
    CANCELLED;

    /** Whether the execution is over for good. */
    public boolean hasEnded() {
        return this == COMPLETED || this == FAILED || this == CANCELLED;
    }
}
