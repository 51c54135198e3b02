package dev.fermata.internal.addon.store;

import java.time.Duration;
import java.util.List;

/** Measures what is waiting, in all tenants. */
public interface BacklogStore {
    /** A kind of backlog. */
    enum Kind {
        /** Named by workflow. */
        READY_WORK,
        OVERDUE_SUSPENSIONS,
        STALLED_EXECUTIONS,
        DUE_NOTICES,
        DUE_SCHEDULES,
        BLOCKED_SCHEDULES,
        /** Named by subscription. */
        UNDELIVERED_EVENTS,
        /** Named by subscription. */
        FAILING_EVENTS,
        UNSENT_MAIL,
        /** Named by source, like the two that follow. */
        PENDING_MESSAGES,
        HELD_MESSAGES,
        PARKED_MESSAGES
    }

    /**
     * The size of one backlog.
     *
     * @param name empty if the kind has only one backlog
     * @param age of the oldest; zero if there is none, and for stalled executions
     */
    record Backlog(Kind kind, String name, long size, Duration age) {}

    /**
     * Each count stops at the limit, which bounds the cost. A backlog that is not listed is empty.
     */
    List<Backlog> read(int limit);
}
