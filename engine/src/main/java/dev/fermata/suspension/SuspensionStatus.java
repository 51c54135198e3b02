package dev.fermata.suspension;

/** A suspension's status. */
public enum SuspensionStatus {
    PENDING,
    APPROVED,
    REJECTED,
    /** Sent back for correction. */
    RETURNED,
    /** The initiator has corrected what was returned. */
    RESUBMITTED,
    /** The signal that it waited for has come. */
    SIGNALLED,
    /** Its deadline passed, whatever its timeout behaviour did then. An automatic verdict is among its decisions. */
    EXPIRED,
    CANCELLED
}
