package dev.fermata.internal.execution.transition;

/** How one command fared. */
public enum Reply {
    APPLIED,
    /** The same command had been applied before. */
    REPEATED,
    /** A decision came after the deadline, or a signal or a worker's report after the execution began to end. */
    TOO_LATE,
    /** The execution or the suspension has moved on. */
    REFUSED,
    /** A worker no longer holds the lease. */
    FENCED,
    KEY_CONFLICT,
    /** The execution keeps as many signals as it may. */
    FULL,
    NOT_ALLOWED,
    /** A rule of the approval is against it, and a {@link dev.fermata.internal.approval.ballot.Denial} says which. */
    DENIED,
    NOT_FOUND,
    /** Someone else holds the execution's lock. Nothing was looked at; try again. */
    BUSY
}
