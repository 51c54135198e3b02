package dev.fermata.internal.schedule.timetable;

import dev.fermata.internal.text.Limits;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.RunCause;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which runs of a schedule to start, queue or skip at one moment. Pure: no I/O, clock or user code.
 *
 * @param toStart oldest first
 * @param toRecord new runs that are queued or skipped
 * @param waiting whether queued runs remain, other than those that a pause holds back
 */
public record FiringPlan(
        List<RunRow> toStart,
        List<RunRow> toRecord,
        @Nullable Instant nextSlot,
        boolean waiting) {
    /** Keeps one long queue from delaying the other schedules. */
    private static final int STARTS_AT_ONCE = 25;

    /** The slots that are due, without the missed ones that the policy drops. */
    public static List<Instant> slotsToRun(ScheduleRow schedule, Slots slots) {
        if (!hasSlotDue(schedule)) {
            return List.of();
        }
        List<Instant> latest = slots.lastWithin(
                schedule.nextSlot().orElseThrow().minusSeconds(1),
                schedule.now(),
                schedule.missedSlots() == MissedSlots.ALL ? schedule.catchUpLimit() : 1);
        return schedule.missedSlots() == MissedSlots.SKIP
                ? latest.stream().filter(slot -> !schedule.isLate(slot)).toList()
                : latest;
    }

    /**
     * Applies the overlap policy to the queued runs and the new slots.
     *
     * @param newSlots slots to run that have no run yet
     */
    public static FiringPlan of(ScheduleRow schedule, Slots slots, List<RunRow> queued, List<Instant> newSlots) {
        boolean skipsAll = schedule.overlap() == Overlap.SKIP && (schedule.busy() || !queued.isEmpty());
        List<RunRow> queue = new ArrayList<>(queued);
        List<RunRow> toRecord = new ArrayList<>();
        for (Instant slot : newSlots) {
            RunRow run = RunRow.queued(slot, RunCause.TIMETABLE);
            if (skipsAll || queue.size() >= Limits.QUEUED_RUNS) {
                toRecord.add(run.skipped());
            } else {
                toRecord.add(run);
                queue.add(run);
            }
        }
        queue.removeIf(run -> schedule.isPaused() && run.cause() != RunCause.MANUAL);
        queue.sort(Comparator.comparing(RunRow::slot));

        List<RunRow> toStart = queue.stream().limit(maxStarts(schedule)).toList();
        toRecord.removeAll(toStart);
        Optional<Instant> nextSlot = hasSlotDue(schedule) ? slots.after(schedule.now()) : schedule.nextSlot();
        return new FiringPlan(toStart, toRecord, nextSlot.orElse(null), queue.size() > toStart.size());
    }

    private static int maxStarts(ScheduleRow schedule) {
        if (schedule.overlap() == Overlap.ALLOW) {
            return STARTS_AT_ONCE;
        }
        return schedule.busy() ? 0 : 1;
    }

    private static boolean hasSlotDue(ScheduleRow schedule) {
        return schedule.nextSlot().filter(slot -> !slot.isAfter(schedule.now())).isPresent();
    }
}
