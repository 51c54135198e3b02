package dev.fermata.internal.execution.transition;

/** The result of one command. Switch over it without a default, so that a new constant cannot be overlooked. */
public enum Reply {
    APPLIED,
    /** The same command had been applied before. */
    REPEATED,
    /** A decision came after the deadline, or a signal or a worker's report after the execution began to end. */
    TOO_LATE,
    /** The execution or the suspension is no longer in a state to which the command applies. */
    REFUSED,
    /** A worker no longer holds the lease. */
    FENCED,
    KEY_CONFLICT,
    /** The execution already has the maximum number of unconsumed signals. */
    FULL,
    NOT_ALLOWED,
    /** A rule of the approval forbids it, and a {@link dev.fermata.internal.approval.ballot.Denial} says which. */
    DENIED,
    NOT_FOUND,
    /** Someone else holds the execution's lock. Nothing was checked; try again. */
    BUSY
}
