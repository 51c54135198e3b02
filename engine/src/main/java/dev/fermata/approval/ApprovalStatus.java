package dev.fermata.approval;

/** Where an approval stands. Later releases may add statuses. */
public enum ApprovalStatus {
    PENDING,
    APPROVED,
    REJECTED,
    /** Nobody answered in time, and the timeout behaviour was to fail. */
    FAILED,
    CANCELLED
}
