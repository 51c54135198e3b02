package dev.fermata.schedule;

/** What has become of a slot. */
public enum RunStatus {
    /** It has yet to be started. */
    QUEUED,
    /** It has an execution, which has a status of its own. */
    STARTED,
    /** It would have overlapped an earlier run, or the queue was full. A backfill can still run it. */
    SKIPPED,
    /** Its state could not be made, after the schedule had failed ten times in a row. A backfill tries it again. */
    FAILED
}
