package dev.fermata.internal.execution.sweep;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobScheduler;
import dev.fermata.internal.background.ScheduledJob;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.execution.write.UptimeRecorder;
import dev.fermata.internal.schedule.cron.Cron;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.SweepStore;
import dev.fermata.suspension.SweepSettings;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobExecutionContext;

/**
 * The Quartz job that runs the {@link Sweep}, on a simple trigger for an interval or on a cron trigger. With an
 * interval, a deadline that falls before the next tick gets a one-shot trigger.
 */
@Singleton
@DisallowConcurrentExecution
public final class SweepJob implements Job, Service, CommitObserver {
    private static final Duration RETRY_WHEN_LOCKED = Duration.ofMillis(100);

    private final Sweep sweep;
    private final SweepStore store;
    private final UptimeRecorder uptime;
    private final SweepSettings settings;
    private final ScheduledJob scheduled;

    @Inject
    SweepJob(
            Sweep sweep,
            Storage storage,
            JobScheduler scheduler,
            EngineSettings engineSettings,
            UptimeRecorder uptime) {
        this.sweep = sweep;
        this.store = storage.sweeps();
        this.uptime = uptime;
        this.settings = engineSettings.sweep();
        this.scheduled = scheduler.add("sweep", this);
    }

    @Override
    public void start() {
        settings.interval().ifPresent(scheduled::repeatEvery);
        settings.cron().ifPresent(cron -> scheduled.repeat(new CronSchedule(Cron.parse(cron, settings.zone()))));
    }

    @Override
    public void execute(JobExecutionContext context) {
        Sweep.Counts counts;
        try {
            counts = sweep.run(null, scheduled::shouldContinue);
        } catch (UnavailableException outage) {
            // The sweep queries more often than the uptime recorder, which could miss a short outage.
            uptime.interrupt();
            throw outage;
        }
        if (settings.interval().isPresent()) {
            if (counts.skippedAny()) {
                scheduled.runWithin(RETRY_WHEN_LOCKED);
            }
            store.untilTimerAfter(counts.queriedAt()).ifPresent(scheduled::runWithin);
        }
    }

    @Override
    public void committed(Committed commit) {
        settings.interval()
                .ifPresent(tick -> commit.changes().stream()
                        .flatMap(Change::changedSuspensions)
                        .filter(SuspensionRow::isPending)
                        .map(open ->
                                Duration.between(commit.now(), open.wakeAt().orElse(open.expiresAt())))
                        .filter(untilDeadline -> untilDeadline.compareTo(tick) < 0)
                        .min(Comparator.naturalOrder())
                        .ifPresent(scheduled::runWithin));
    }
}
