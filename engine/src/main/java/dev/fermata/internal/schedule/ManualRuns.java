package dev.fermata.internal.schedule;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Comparators;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.timetable.RunRow;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.schedule.RunCause;
import dev.fermata.schedule.RunStatus;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes the rows for an operator's manual run or backfill. The caller holds the schedule's lock. */
final class ManualRuns {
    private ManualRuns() {}

    /** The slot is never a whole second, so it cannot collide with one of the timetable's. */
    static RunRow now(ScheduleStore store, ScheduleRow schedule) {
        checkQueueLimit(schedule, 1);
        Instant slot = schedule.now().truncatedTo(ChronoUnit.MILLIS);
        while (slot.getLong(ChronoField.MILLI_OF_SECOND) == 0
                || !store.runsOf(schedule.id()).at(List.of(slot)).isEmpty()) {
            slot = slot.plusMillis(1);
        }
        return RunRow.queued(slot, RunCause.MANUAL);
    }

    static List<RunRow> backfill(ScheduleStore store, ScheduleRow schedule, Instant from, Instant to) {
        if (Checks.instant("from", from).isAfter(Checks.instant("to", to))) {
            throw new InvalidInputException(text("schedule.backfillReversed", from, to));
        }
        if (from.isAfter(schedule.now())) {
            throw new InvalidInputException(text("schedule.backfillInFuture", from));
        }
        Optional<Instant> keptSince = store.runsOf(schedule.id()).keptSince().filter(from::isBefore);
        if (keptSince.isPresent()) {
            throw new InvalidInputException(text("schedule.backfillTooOld", Limits.KEPT_RUNS, keptSince.get()));
        }
        List<Instant> slots = new ArrayList<>(schedule.rules()
                .timetable()
                .slots()
                .within(from.minusNanos(1), Comparators.min(to, schedule.now()), Limits.BACKFILL_SLOTS + 1));
        if (slots.size() > Limits.BACKFILL_SLOTS) {
            throw new InvalidInputException(
                    text("schedule.backfillTooLong", Limits.BACKFILL_SLOTS, slots.get(Limits.BACKFILL_SLOTS - 1)));
        }
        store.runsOf(schedule.id()).at(slots).stream()
                .filter(run -> run.status() == RunStatus.STARTED || run.status() == RunStatus.QUEUED)
                .forEach(run -> slots.remove(run.slot()));
        checkQueueLimit(schedule, slots.size());
        return slots.stream()
                .map(slot -> RunRow.queued(slot, RunCause.BACKFILL))
                .toList();
    }

    private static void checkQueueLimit(ScheduleRow schedule, int more) {
        if (schedule.queuedRuns() + more > Limits.QUEUED_RUNS) {
            throw new InvalidInputException(text(
                    "schedule.queueFull",
                    Text.quote(schedule.name()),
                    schedule.queuedRuns(),
                    more,
                    Limits.QUEUED_RUNS));
        }
    }
}
