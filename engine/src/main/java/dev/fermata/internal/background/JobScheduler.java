package dev.fermata.internal.background;

import static java.util.Objects.requireNonNull;

import com.google.common.annotations.VisibleForTesting;
import dev.fermata.error.FermataException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.quartz.Job;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.spi.JobFactory;
import org.quartz.spi.TriggerFiredBundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This instance's own Quartz scheduler, and the factory of its jobs.
 *
 * <p>Triggers are kept in memory. Quartz's clustered store would add a global lock and triggers that can get stuck, and
 * the jobs need neither: their state is in Fermata's tables, and row locks keep instances apart.
 *
 * <p>A watchdog covers two failures that Quartz does not notice. An {@link OutOfMemoryError} can end its threads or
 * leave a job blocked for good, and setting the system clock back by an hour delays every trigger by an hour.
 */
@Singleton
public final class JobScheduler implements Service, JobFactory {
    private static final Logger LOG = LoggerFactory.getLogger(JobScheduler.class);
    private static final Duration WATCHDOG_INTERVAL = Duration.ofSeconds(1);

    /** Quartz makes up every firing that is less late than this. Its default would cause a burst after a long run. */
    private static final Duration MISFIRE_THRESHOLD = Duration.ofMillis(50);

    private final JobHealth jobHealth;
    private final InstantSource clock;
    private final PollingLoop watchdog;
    private final Map<String, ScheduledJob> jobs = new ConcurrentHashMap<>();

    private volatile @Nullable Scheduler scheduler;
    private Instant clockOrigin;

    @Inject
    JobScheduler(JobHealth jobHealth) {
        this(jobHealth, InstantSource.system());
    }

    JobScheduler(JobHealth jobHealth, InstantSource clock) {
        this.jobHealth = jobHealth;
        this.clock = clock;
        this.clockOrigin = readClockOrigin();
        this.watchdog = new PollingLoop("quartz", WATCHDOG_INTERVAL, jobHealth, this::check);
    }

    /** Adds a job, as yet without a trigger, under the name that health reports. Call it before {@link #start}. */
    public ScheduledJob add(String name, Job job) {
        ScheduledJob scheduled = new ScheduledJob(name, job, jobHealth, clock);
        jobs.put(name, scheduled);
        return scheduled;
    }

    @Override
    public Job newJob(TriggerFiredBundle fired, Scheduler from) {
        return requireNonNull(jobs.get(fired.getJobDetail().getKey().getName()))::execute;
    }

    @Override
    public void start() {
        startQuartz();
        watchdog.start();
    }

    @Override
    public void stop() {
        jobs.values().forEach(ScheduledJob::stop);
        watchdog.stop();
        stopQuartz();
        jobs.values().forEach(ScheduledJob::awaitIdle);
    }

    @VisibleForTesting
    @Nullable
    Scheduler scheduler() {
        return scheduler;
    }

    private void startQuartz() {
        // Given in full, so that the application's quartz.properties is not read. The name must be unique in the JVM.
        Properties settings = new Properties();
        settings.setProperty("org.quartz.scheduler.instanceName", "fermata-" + UUID.randomUUID());
        settings.setProperty("org.quartz.scheduler.makeSchedulerThreadDaemon", "true");
        settings.setProperty("org.quartz.threadPool.threadCount", String.valueOf(jobs.size()));
        settings.setProperty("org.quartz.threadPool.makeThreadsDaemons", "true");
        settings.setProperty("org.quartz.jobStore.misfireThreshold", String.valueOf(MISFIRE_THRESHOLD.toMillis()));
        try {
            Scheduler created =
                    Threads.callOnNewThread("quartz-start", () -> new StdSchedulerFactory(settings).getScheduler());
            scheduler = created;
            created.setJobFactory(this);
            jobs.values().forEach(job -> job.scheduleOn(created));
            created.start();
        } catch (SchedulerException | ExecutionException e) {
            throw new FermataException("Quartz could not be started.", e);
        }
    }

    private void stopQuartz() {
        Scheduler running = scheduler;
        scheduler = null;
        if (running != null) {
            try {
                // Quartz's own wait would take up to half a second even when no job is running.
                running.shutdown(false);
            } catch (SchedulerException e) {
                jobHealth.failing("quartz", e);
            }
        }
    }

    private void check() {
        Duration setBack = Duration.between(readClockOrigin(), clockOrigin);
        clockOrigin = clockOrigin.minus(setBack);
        if (setBack.compareTo(WATCHDOG_INTERVAL) > 0) {
            jobs.values().forEach(job -> job.clockWasSetBack(setBack));
        }
        if (jobs.values().stream().anyMatch(ScheduledJob::checkIfStuck)) {
            LOG.warn("Quartz is not running a job that is due, and is restarted.");
            stopQuartz();
            startQuartz();
        }
    }

    /** The system clock's time at {@link System#nanoTime} zero, which changes only when that clock is set. */
    private Instant readClockOrigin() {
        return clock.instant().minusNanos(System.nanoTime());
    }
}
