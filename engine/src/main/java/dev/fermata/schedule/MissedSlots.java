package dev.fermata.schedule;

/** What becomes of missed slots. A slot is missed once it is over a minute late, or the next one is due as well. */
public enum MissedSlots {
    /** They do not run. */
    SKIP,
    /** Only the latest slot that is due runs, however late. */
    ONCE,
    /** The latest slots that are due run, up to the {@linkplain ScheduleSpec#withCatchUpLimit limit}, oldest first. */
    ALL
}
