package dev.fermata.schedule;

/** What becomes of a slot while an earlier run is queued or has not ended. A suspended or stalled run has not ended. */
public enum Overlap {
    /** It is recorded as skipped. */
    SKIP,
    /** It is queued, unless 1,000 runs already are. */
    QUEUE,
    /** It starts at once. */
    ALLOW
}
