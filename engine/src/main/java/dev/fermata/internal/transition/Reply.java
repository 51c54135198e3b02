package dev.fermata.internal.transition;

/** How one stimulus fared. */
public enum Reply {
    APPLIED,
    /** The same stimulus had been applied before. */
    REPEATED,
    /** A decision came after the deadline. */
    TOO_LATE,
    /** The execution or the suspension has moved on. */
    REFUSED,
    /** A worker no longer holds the lease. */
    FENCED,
    KEY_CONFLICT,
    NOT_ALLOWED,
    NOT_FOUND,
    /** Someone else holds the execution's lock. Nothing was looked at; try again. */
    BUSY
}
