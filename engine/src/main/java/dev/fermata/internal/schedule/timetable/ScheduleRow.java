package dev.fermata.internal.schedule.timetable;

import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * A stored schedule, with the state of its runs at the time it was read.
 *
 * @param busy whether its last execution has yet to end
 * @param now the database's time
 */
public record ScheduleRow(
        UUID id,
        Key key,
        long revision,
        ScheduleRules rules,
        ScheduleCursor cursor,
        int queuedRuns,
        boolean busy,
        Instant now)
        implements Schedule {

    /** How late a slot may be before it counts as missed, and its schedule as overdue. */
    public static final Duration GRACE = Duration.ofMinutes(1);

    public record Key(String tenant, String name) {
        @Override
        public String toString() {
            return Text.quote(name) + " of tenant " + Text.quote(tenant);
        }
    }

    @Override
    public String name() {
        return key.name();
    }

    @Override
    public String workflow() {
        return rules.workflow();
    }

    @Override
    public Timetable timetable() {
        return rules.timetable();
    }

    @Override
    public MissedSlots missedSlots() {
        return rules.missedSlots();
    }

    @Override
    public int catchUpLimit() {
        return rules.catchUpLimit();
    }

    @Override
    public Overlap overlap() {
        return rules.overlap();
    }

    @Override
    public boolean isDeclared() {
        return rules.start() == null;
    }

    @Override
    public Optional<Json> input() {
        return rules.storedStart().map(StoredStart::input);
    }

    @Override
    public boolean isPaused() {
        return cursor.paused();
    }

    @Override
    public Optional<String> pausedBy() {
        return Optional.ofNullable(cursor.pausedBy());
    }

    @Override
    public Optional<Instant> nextSlot() {
        return Optional.ofNullable(cursor.nextSlot());
    }

    @Override
    public boolean isOverdue() {
        return nextSlot().filter(this::isLate).isPresent();
    }

    @Override
    public Optional<UUID> lastExecutionId() {
        return Optional.ofNullable(cursor.lastExecutionId());
    }

    @Override
    public Optional<String> error() {
        return Optional.ofNullable(cursor.error());
    }

    public boolean isLate(Instant slot) {
        return slot.plus(GRACE).isBefore(now);
    }

    /** Leaves out the input, which must not reach a log. */
    @Override
    public String toString() {
        return "schedule " + key;
    }
}
