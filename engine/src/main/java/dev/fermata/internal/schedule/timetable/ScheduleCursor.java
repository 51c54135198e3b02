package dev.fermata.internal.schedule.timetable;

import dev.fermata.internal.background.Backoff;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How far a schedule has come. The migration explains the columns.
 *
 * @param failures in a row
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

    /** After a change from outside, a node looks at once and works out the rest. That also ends a back-off. */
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
