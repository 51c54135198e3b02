package dev.fermata.internal.schedule;

import com.google.common.collect.Comparators;
import dev.fermata.internal.background.JobScheduler;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.instance.monitor.BacklogWarnings;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TransitionStore;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Fires schedules from Quartz: at each poll, at each slot that falls before the next, and when a run has ended. */
@Singleton
public final class ScheduleJob implements Service, CommitObserver {
    private static final int BATCH = 1_000;
    private static final Duration WHEN_SKIPPED = Duration.ofMillis(100);

    private final ScheduleStore store;
    private final ScheduleFirer scheduleFirer;
    private final ScheduleStore.Filter filter;
    private final Duration tick;
    private final JobScheduler.Alarm alarm;

    private record Pass(boolean changedAny, Duration untilNext) {}

    @Inject
    ScheduleJob(
            Storage storage,
            ScheduleFirer scheduleFirer,
            RunStarter runStarter,
            JobScheduler jobScheduler,
            Settings settings) {
        this.store = storage.schedules();
        this.scheduleFirer = scheduleFirer;
        this.filter = runStarter.reach();
        this.tick = settings.pollInterval();
        this.alarm = jobScheduler.add(
                "schedules", () -> Optional.of(pass(jobScheduler::isRunning).untilNext()));
    }

    @Override
    public void start() {
        wake();
    }

    /** The job ends with its scheduler. */
    @Override
    public void stop() {}

    @Override
    public void committed(Committed commit) {
        if (commit.changes().stream()
                .map(change -> change.after().execution())
                .anyMatch(execution ->
                        execution.origin().slot() != null && execution.status().hasEnded())) {
            wake();
        }
    }

    /** Fires all that is due, on this thread and after any pass that is under way. False if nothing was. */
    public boolean fireDue() {
        boolean any = false;
        while (pass(() -> true).changedAny()) {
            any = true;
        }
        return any;
    }

    /** When, by the database's clock, {@link #fireDue} will next have something to do. */
    public Optional<Instant> nextDueAt() {
        return store.nextDueAt(filter);
    }

    /** Names the schedules, of any tenant and node, that are overdue, failing or blocked by a stalled run. */
    public Optional<String> warning() {
        return Stream.of(
                        BacklogWarnings.naming("Overdue or failing", store::troubled, ""),
                        BacklogWarnings.naming(
                                "Blocked by a stalled run", store::blocked, " Retry or cancel that run."))
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + " " + second);
    }

    /** A node that holds no workflow can fire nothing, and so never looks. */
    void wake() {
        if (!filter.workflows().isEmpty()) {
            alarm.ringIn(Duration.ZERO);
        }
    }

    private synchronized Pass pass(BooleanSupplier goOn) {
        boolean changedAny = false;
        Duration untilNext = tick;
        for (ScheduleStore.Due due : store.due(filter, tick, BATCH)) {
            if (due.at().isAfter(due.now()) || !goOn.getAsBoolean()) {
                untilNext = Comparators.min(untilNext, Duration.between(due.now(), due.at()));
                break;
            }
            changedAny |= scheduleFirer.fire(due.id(), TransitionStore.LockMode.SKIP);
            untilNext = Comparators.min(tick, WHEN_SKIPPED);
        }
        return new Pass(changedAny, changedAny ? Duration.ZERO : untilNext);
    }
}
