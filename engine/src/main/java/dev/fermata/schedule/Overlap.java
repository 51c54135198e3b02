package dev.fermata.schedule;

/** What becomes of a slot while an earlier run is queued or has not ended. A suspended or stalled one has not. */
public enum Overlap {
    /** It is recorded as skipped. */
    SKIP,
    /** It waits its turn, unless 1,000 runs already do. */
    QUEUE,
    /** It starts at once. */
    ALLOW
}
