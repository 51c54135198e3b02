package dev.fermata.internal.execution.sweep;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.JobScheduler;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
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
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the sweep from Quartz: by cron, or at an interval and at each deadline that falls before the next tick. */
@Singleton
public final class SweepJob implements Service, CommitObserver {
    private static final Duration WHEN_SKIPPED = Duration.ofMillis(100);

    private final Sweep sweep;
    private final SweepStore store;
    private final UptimeRecorder uptime;
    private final JobScheduler jobScheduler;
    private final JobScheduler.Alarm alarm;
    private final Optional<Duration> interval;
    private final Optional<Cron> cron;

    @Inject
    SweepJob(Sweep sweep, Storage storage, JobScheduler jobScheduler, Settings settings, UptimeRecorder uptime) {
        SweepSettings when = settings.sweep();
        this.sweep = sweep;
        this.uptime = uptime;
        this.store = storage.sweeps();
        this.jobScheduler = jobScheduler;
        this.interval = when.interval();
        this.cron = when.cron().map(expression -> Cron.parse(expression, when.zone()));
        this.alarm = jobScheduler.add("sweep", this::run);
    }

    @Override
    public void start() {
        interval.map(any -> Duration.ZERO).or(this::untilCron).ifPresent(alarm::ringIn);
    }

    /** The job ends with its scheduler. */
    @Override
    public void stop() {}

    @Override
    public void committed(Committed commit) {
        interval.ifPresent(tick -> commit.changes().stream()
                .flatMap(Change::changedSuspensions)
                .filter(SuspensionRow::isPending)
                .map(open -> Duration.between(commit.now(), open.wakeAt().orElse(open.expiresAt())))
                .filter(untilDeadline -> untilDeadline.compareTo(tick) < 0)
                .min(Comparator.naturalOrder())
                .ifPresent(alarm::ringIn));
    }

    private Optional<Duration> run() {
        Sweep.Counts counts;
        try {
            counts = sweep.run(null, jobScheduler::isRunning);
        } catch (UnavailableException outage) {
            // The sweep asks the database more often than the record of uptime does.
            uptime.interrupt();
            throw outage;
        }
        if (interval.isEmpty()) {
            return untilCron();
        }
        Optional<Duration> retry = counts.skippedAny() ? Optional.of(WHEN_SKIPPED) : Optional.empty();
        return Stream.of(interval, retry, store.untilTimerAfter(counts.lookedAt()))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder());
    }

    private Optional<Duration> untilCron() {
        Instant now = Instant.now();
        return cron.flatMap(times -> times.after(now)).map(next -> Duration.between(now, next));
    }
}
