package dev.fermata.internal.schedule.timetable;

import dev.fermata.internal.background.Backoff;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A schedule's progress.
 *
 * @param failures how many firings have failed in a row
 * @param dueAt when to fire it next: at its next slot, after a back-off, or at once after an operator's change
 * @param waiting whether it has queued runs that wait only for the end of the last execution
 */
public record ScheduleCursor(
        boolean paused,
        @Nullable String pausedBy,
        @Nullable Instant nextSlot,
        @Nullable UUID lastExecutionId,
        int failures,
        @Nullable String error,
        @Nullable Instant dueAt,
        boolean waiting) {

    public static ScheduleCursor beginningAt(@Nullable Instant firstSlot) {
        return new ScheduleCursor(false, null, firstSlot, null, 0, null, firstSlot, false);
    }

    /** Makes the schedule due at once, even during a back-off. The next firing recomputes the other fields. */
    public ScheduleCursor changed(boolean nowPaused, @Nullable Instant newNextSlot, Instant now) {
        return new ScheduleCursor(
                nowPaused, nowPaused ? pausedBy : null, newNextSlot, lastExecutionId, failures, error, now, false);
    }

    public ScheduleCursor pause(@Nullable String actor, Instant now) {
        return new ScheduleCursor(true, actor, null, lastExecutionId, failures, error, now, false);
    }

    public ScheduleCursor movedTo(@Nullable Instant newNextSlot, boolean nowWaiting) {
        return new ScheduleCursor(
                paused, pausedBy, newNextSlot, lastExecutionId, failures, error, newNextSlot, nowWaiting);
    }

    public ScheduleCursor started(UUID executionId) {
        return new ScheduleCursor(paused, pausedBy, nextSlot, executionId, 0, null, dueAt, waiting);
    }

    public ScheduleCursor failed(String newError, Instant now) {
        return new ScheduleCursor(
                paused,
                pausedBy,
                nextSlot,
                lastExecutionId,
                failures + 1,
                newError,
                now.plus(Backoff.FOR_ITEMS.after(failures)),
                false);
    }
}
