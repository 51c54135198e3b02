package dev.fermata.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds overdue suspensions. Expiring them is a transition like any other. */
public interface SweepStore {
    /**
     * A pending suspension whose timer has run out.
     *
     * @param bytes the size of its payload and of its execution's state
     * @param failures how often the sweep has failed on it
     */
    record Overdue(UUID suspensionId, UUID executionId, Instant dueAt, int bytes, int failures) {}

    record Found(Instant now, List<Overdue> overdue) {}

    /** The kinds of timer that a suspension has. Each has an index of its own. */
    enum Timer {
        DEADLINE,
        /** A reminder, or the end of a claim. */
        WAKE
    }

    /** Overdue suspensions that are not backed off, oldest first, of one tenant or of all, continuing after one. */
    Found overdue(Timer timer, @Nullable String tenant, @Nullable Overdue after, int limit);

    /** How long it is until the first timer of either kind after the given time. Negative if that has passed too. */
    Optional<Duration> untilTimerAfter(Instant time);

    void backOff(UUID suspensionId, Duration delay, String error);
}
