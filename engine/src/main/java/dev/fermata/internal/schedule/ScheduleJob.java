package dev.fermata.internal.schedule;

import com.google.common.collect.Comparators;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobScheduler;
import dev.fermata.internal.background.ScheduledJob;
import dev.fermata.internal.background.Service;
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
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobExecutionContext;

/**
 * The Quartz job that fires due schedules. It runs at the poll interval, at each slot that falls before the next poll,
 * and when a run has ended. Schedules have no Quartz triggers of their own: their cursors are in the database.
 */
@Singleton
@DisallowConcurrentExecution
public final class ScheduleJob implements Job, Service, CommitObserver {
    private static final int BATCH = 1_000;
    private static final Duration RETRY_WHEN_LOCKED = Duration.ofMillis(100);

    private final ScheduleStore store;
    private final ScheduleFirer scheduleFirer;
    private final ScheduleStore.Filter filter;
    private final Duration pollInterval;
    private final ScheduledJob scheduled;

    private record Pass(boolean changedAny, Duration untilNext) {}

    @Inject
    ScheduleJob(
            Storage storage,
            ScheduleFirer scheduleFirer,
            RunStarter runStarter,
            JobScheduler scheduler,
            EngineSettings engineSettings) {
        this.store = storage.schedules();
        this.scheduleFirer = scheduleFirer;
        this.filter = runStarter.filter();
        this.pollInterval = engineSettings.pollInterval();
        this.scheduled = scheduler.add("schedules", this);
    }

    @Override
    public void start() {
        if (hasWorkflows()) {
            scheduled.repeatEvery(pollInterval);
        }
    }

    @Override
    public void execute(JobExecutionContext context) {
        scheduled.runWithin(pass(scheduled::shouldContinue).untilNext());
    }

    @Override
    public void committed(Committed commit) {
        if (commit.changes().stream()
                .map(change -> change.after().execution())
                .anyMatch(execution ->
                        execution.origin().slot() != null && execution.status().hasEnded())) {
            wake();
        }
    }

    /** Fires all due schedules on this thread, after any pass that is under way. Returns whether any changed. */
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

    /** Names the schedules, of any tenant and instance, that are overdue, failing or blocked by a stalled run. */
    public Optional<String> warning() {
        return Stream.of(
                        BacklogWarnings.sentence("Overdue or failing", store::overdueOrFailing, ""),
                        BacklogWarnings.sentence(
                                "Blocked by a stalled run", store::blocked, " Retry or cancel that run."))
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + " " + second);
    }

    void wake() {
        if (hasWorkflows()) {
            scheduled.runWithin(Duration.ZERO);
        }
    }

    /** An instance without workflows can fire nothing, so it never polls. */
    private boolean hasWorkflows() {
        return !filter.workflows().isEmpty();
    }

    private synchronized Pass pass(BooleanSupplier shouldContinue) {
        boolean changedAny = false;
        Duration untilNext = pollInterval;
        for (ScheduleStore.Due due : store.due(filter, pollInterval, BATCH)) {
            if (due.at().isAfter(due.now()) || !shouldContinue.getAsBoolean()) {
                untilNext = Comparators.min(untilNext, Duration.between(due.now(), due.at()));
                break;
            }
            changedAny |= scheduleFirer.fire(due.id(), TransitionStore.LockMode.SKIP);
            untilNext = Comparators.min(pollInterval, RETRY_WHEN_LOCKED);
        }
        return new Pass(changedAny, changedAny ? Duration.ZERO : untilNext);
    }
}
