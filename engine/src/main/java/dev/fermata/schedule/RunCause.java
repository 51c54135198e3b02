package dev.fermata.schedule;

/** Why there is a run. */
public enum RunCause {
    /** Its slot fell due. */
    TIMETABLE,
    /** {@link Schedules#runNow} asked for it. */
    MANUAL,
    /** {@link Schedules#backfill} asked for it. */
    BACKFILL
}
