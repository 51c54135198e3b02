package dev.fermata.approval;

/** An approval's status. */
public enum ApprovalStatus {
    PENDING,
    /** Returned for correction, and waiting for its initiator to resubmit it. It has not ended. */
    RETURNED,
    APPROVED,
    REJECTED,
    /** Nobody answered in time, and the timeout behaviour was to fail. */
    FAILED,
    CANCELLED
}
