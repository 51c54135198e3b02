package dev.fermata.internal.schedule;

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

/** The runs that an operator asks for, as rows to queue on a schedule that is locked. */
final class ManualRuns {
    private ManualRuns() {}

    /** Its slot is never a whole second, so it cannot take the place of one of the timetable's. */
    static RunRow now(ScheduleStore store, ScheduleRow schedule) {
        requireRoom(schedule, 1);
        Instant slot = schedule.now().truncatedTo(ChronoUnit.MILLIS);
        while (slot.getLong(ChronoField.MILLI_OF_SECOND) == 0
                || !store.runsAt(schedule.id(), List.of(slot)).isEmpty()) {
            slot = slot.plusMillis(1);
        }
        return RunRow.queued(slot, RunCause.MANUAL);
    }

    static List<RunRow> backfill(ScheduleStore store, ScheduleRow schedule, Instant from, Instant to) {
        if (Checks.instant("from", from).isAfter(Checks.instant("to", to))) {
            throw new InvalidInputException("from (" + from + ") must not be after to (" + to + ").");
        }
        if (from.isAfter(schedule.now())) {
            throw new InvalidInputException("from (" + from + ") is in the future. A backfill runs past slots.");
        }
        Optional<Instant> keptSince = store.keptSince(schedule.id()).filter(from::isBefore);
        if (keptSince.isPresent()) {
            throw new InvalidInputException("A schedule keeps its latest " + Limits.KEPT_RUNS
                    + " runs, so an earlier slot might run twice. Begin this backfill at " + keptSince.get()
                    + " or later.");
        }
        List<Instant> slots = new ArrayList<>(schedule.rules()
                .timetable()
                .slots()
                .within(from.minusNanos(1), Comparators.min(to, schedule.now()), Limits.BACKFILL_SLOTS + 1));
        if (slots.size() > Limits.BACKFILL_SLOTS) {
            throw new InvalidInputException("A backfill takes at most " + Limits.BACKFILL_SLOTS
                    + " slots. End this one at " + slots.get(Limits.BACKFILL_SLOTS - 1) + ".");
        }
        store.runsAt(schedule.id(), slots).stream()
                .filter(run -> run.status() == RunStatus.STARTED || run.status() == RunStatus.QUEUED)
                .forEach(run -> slots.remove(run.slot()));
        requireRoom(schedule, slots.size());
        return slots.stream()
                .map(slot -> RunRow.queued(slot, RunCause.BACKFILL))
                .toList();
    }

    private static void requireRoom(ScheduleRow schedule, int more) {
        if (schedule.queuedRuns() + more > Limits.QUEUED_RUNS) {
            throw new InvalidInputException(String.format(
                    "The schedule %s has %d queued runs, and %d more would pass the limit of %d. Let some start first.",
                    Text.quote(schedule.name()), schedule.queuedRuns(), more, Limits.QUEUED_RUNS));
        }
    }
}
