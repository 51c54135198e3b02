package dev.fermata.internal.schedule;

import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.write.StaleReadException;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.schedule.timetable.FiringPlan;
import dev.fermata.internal.schedule.timetable.RunRow;
import dev.fermata.internal.schedule.timetable.ScheduleCursor;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.schedule.timetable.Slots;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.text.Text;
import dev.fermata.schedule.Overlap;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fires one schedule: starts, queues or skips the runs that are due.
 *
 * <p>It reads and plans without a lock, since user code runs meanwhile. The executions, their runs and the cursor then
 * commit together, and only if the schedule is unchanged. So when instances race, one wins, and a crash leaves no
 * partial firing.
 */
@Singleton
final class ScheduleFirer {
    private static final Logger LOG = LoggerFactory.getLogger(ScheduleFirer.class);

    /** After this many failures a run is marked as failed, so that one bad slot cannot block the later ones. */
    private static final int FAILURES_TO_GIVE_UP = 10;

    private final ScheduleStore store;
    private final WritePath writePath;
    private final RunStarter runStarter;

    @Inject
    ScheduleFirer(Storage storage, WritePath writePath, RunStarter runStarter) {
        this.store = storage.schedules();
        this.writePath = writePath;
        this.runStarter = runStarter;
    }

    /** Returns whether this call changed the schedule. A failure other than an outage is stored, not thrown. */
    boolean fire(UUID id, TransitionStore.LockMode lockMode) {
        ScheduleRow schedule = read(id).filter(runStarter::canFire).orElse(null);
        if (schedule == null || !isDue(schedule)) {
            return false;
        }
        try {
            advance(schedule, lockMode);
            return true;
        } catch (StaleReadException | ContentionException e) {
            return false;
        } catch (UnavailableException e) {
            throw e;
        } catch (RuntimeException e) {
            ScheduleCursor failed = schedule.cursor().failed(Text.describe(e), schedule.now());
            LOG.warn("The {} failed, and will be tried again at {}", schedule, failed.dueAt(), e);
            return store.save(schedule, failed, lockMode);
        }
    }

    /** An unreadable schedule is backed off, or it would come first in every later query. */
    private Optional<ScheduleRow> read(UUID id) {
        try {
            return store.find(id);
        } catch (UnavailableException e) {
            throw e;
        } catch (RuntimeException e) {
            LOG.error("Schedule {} cannot be read, and will be tried again", id, e);
            store.backOff(id, Backoff.FOR_ITEMS::after, Text.describe(e));
            return Optional.empty();
        }
    }

    /** Another instance may have fired it, or backed it off, since the query found it. */
    private static boolean isDue(ScheduleRow schedule) {
        Instant dueAt = schedule.cursor().dueAt();
        return (dueAt != null && !dueAt.isAfter(schedule.now()))
                || (schedule.cursor().waiting() && (!schedule.busy() || schedule.overlap() == Overlap.ALLOW));
    }

    private void advance(ScheduleRow schedule, TransitionStore.LockMode lockMode) {
        FiringPlan plan = plan(schedule);
        List<Command.Start> starts = new ArrayList<>();
        // A run that is not reached below stays queued.
        Map<Instant, RunRow> runs = new HashMap<>();
        Stream.concat(plan.toRecord().stream(), plan.toStart().stream()).forEach(run -> runs.put(run.slot(), run));
        ScheduleCursor cursor = schedule.cursor().movedTo(plan.nextSlot(), plan.waiting());
        for (RunRow run : plan.toStart()) {
            try {
                Command.Start start = runStarter.startFor(schedule, run.slot());
                starts.add(start);
                runs.put(run.slot(), run.started(start.origin().id()));
                cursor = cursor.started(start.origin().id());
            } catch (UnavailableException e) {
                throw e;
            } catch (FermataException e) {
                if (cursor.failures() >= FAILURES_TO_GIVE_UP) {
                    LOG.error("The {} gives up its run for {}. A backfill can try it again.", schedule, run.slot(), e);
                    runs.put(run.slot(), run.failed(Text.describe(e)));
                } else if (starts.isEmpty()) {
                    // The cursor stays, so that the policy for missed slots applies once the cause is fixed.
                    throw e;
                }
                cursor = cursor.failed(Text.describe(e), schedule.now());
                break;
            }
        }
        commit(schedule, cursor, List.copyOf(runs.values()), starts, lockMode);
    }

    private FiringPlan plan(ScheduleRow schedule) {
        Slots slots = schedule.rules().timetable().slots();
        List<Instant> newSlots = new ArrayList<>(FiringPlan.slotsToRun(schedule, slots));
        if (schedule.isOverdue()) {
            LOG.info(
                    "The {} has missed slots since {}. Its policy runs {}.",
                    schedule,
                    schedule.cursor().nextSlot(),
                    newSlots.size());
        }
        ScheduleStore.Runs stored = store.runsOf(schedule.id());
        // A backfill may already have added runs for these slots.
        stored.at(newSlots).forEach(run -> newSlots.remove(run.slot()));
        return FiringPlan.of(schedule, slots, schedule.queuedRuns() == 0 ? List.of() : stored.queued(), newSlots);
    }

    private void commit(
            ScheduleRow schedule,
            ScheduleCursor cursor,
            List<RunRow> runs,
            List<Command.Start> starts,
            TransitionStore.LockMode lockMode) {
        writePath.commit(starts, (transaction, results) -> {
            ScheduleStore joined = store.within(transaction);
            ScheduleStore.Runs stored = joined.runsOf(schedule.id());
            if (!joined.save(schedule, cursor, lockMode)) {
                throw new StaleReadException();
            }
            stored.put(runs);
            stored.keptSince().ifPresent(stored::deleteBefore);
        });
    }
}
