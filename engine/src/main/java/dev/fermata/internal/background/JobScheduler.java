package dev.fermata.internal.background;

import static java.util.Objects.requireNonNull;

import com.google.common.annotations.VisibleForTesting;
import com.google.common.collect.Comparators;
import dev.fermata.error.FermataException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's own Quartz scheduler, which holds nothing but the time of each job's next run.
 *
 * <p>It keeps its triggers in memory. Quartz's clustered store would add a global lock and triggers that can stick,
 * and the jobs need neither: their state is in our tables, and row locks keep nodes apart.
 */
@Singleton
public final class JobScheduler implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(JobScheduler.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration BETWEEN_LOOKS_AT_THE_CLOCK = Duration.ofSeconds(1);

    /** A scheduler that is late at more looks in a row than this has lost a thread or a trigger. */
    private static final int LATE_LOOKS = 3;

    /** Any longer one might not fit into nanoseconds. */
    private static final Duration LONGEST_DELAY = Duration.ofDays(36_500);

    private final JobHealth jobHealth;
    private final InstantSource wallClock;
    private final PollingLoop clockWatch;
    private final Map<JobKey, Alarm> alarms = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // One for each scheduler, on that scheduler's own threads.
    private final ThreadLocal<@Nullable String> jobOfThread = new ThreadLocal<>();

    private volatile @Nullable Scheduler scheduler;
    private volatile boolean started;

    @Inject
    JobScheduler(JobHealth jobHealth) {
        this(jobHealth, InstantSource.system());
    }

    JobScheduler(JobHealth jobHealth, InstantSource wallClock) {
        this.jobHealth = jobHealth;
        this.wallClock = wallClock;
        this.clockWatch = new PollingLoop("quartz", BETWEEN_LOOKS_AT_THE_CLOCK, jobHealth, this::watch);
    }

    /** Adds a job before the start. It runs when its alarm is set, and answers with the time until its next run. */
    public Alarm add(String job, Supplier<Optional<Duration>> task) {
        Alarm alarm = new Alarm(JobKey.jobKey(job), task);
        alarms.put(alarm.job, alarm);
        return alarm;
    }

    @VisibleForTesting
    @Nullable
    Scheduler scheduler() {
        return scheduler;
    }

    @Override
    public void start() {
        started = true;
        startScheduler();
        clockWatch.start();
    }

    private void startScheduler() {
        // Given in full, so that the application's own quartz.properties is not read. The name is a JVM-wide key.
        Properties settings = new Properties();
        settings.setProperty("org.quartz.scheduler.instanceName", "fermata-" + UUID.randomUUID());
        settings.setProperty("org.quartz.scheduler.makeSchedulerThreadDaemon", "true");
        settings.setProperty("org.quartz.threadPool.threadCount", String.valueOf(alarms.size() + 1));
        settings.setProperty("org.quartz.threadPool.makeThreadsDaemons", "true");
        try {
            Scheduler created =
                    Threads.callOnNewThread("quartz-start", () -> new StdSchedulerFactory(settings).getScheduler());
            created.setJobFactory((fired, from) ->
                    requireNonNull(alarms.get(fired.getJobDetail().getKey())));
            for (JobKey job : alarms.keySet()) {
                created.addJob(
                        JobBuilder.newJob(Alarm.class)
                                .withIdentity(job)
                                .storeDurably()
                                .build(),
                        false);
            }
            // Only now, because workers are already committing, and a trigger needs its job.
            scheduler = created;
            created.start();
        } catch (SchedulerException | ExecutionException e) {
            throw new FermataException("Quartz could not be started.", e);
        }
    }

    @Override
    public void stop() {
        if (started) {
            started = false;
            clockWatch.stop();
            stopScheduler();
            alarms.values().forEach(Alarm::awaitIdle);
        }
    }

    private void stopScheduler() {
        Scheduler running = scheduler;
        scheduler = null;
        if (running != null) {
            try {
                running.shutdown(false);
            } catch (SchedulerException e) {
                jobHealth.failing("quartz", e);
            }
        }
    }

    /** An {@link Error} ends Quartz's threads for good, and Quartz does not notice. */
    private void watch() {
        if (started && (scheduler == null || alarms.values().stream().anyMatch(Alarm::isNeglected))) {
            LOG.warn("Quartz has stopped running its jobs, and is restarted.");
            stopScheduler();
            startScheduler();
            alarms.values().forEach(Alarm::forgetTrigger);
        }
        alarms.values().forEach(Alarm::ensureTrigger);
    }

    /** Whether a long job should go on. A job that asks shows that it is not stuck. */
    public boolean isRunning() {
        String job = jobOfThread.get();
        if (job != null) {
            jobHealth.busy(job);
        }
        return started;
    }

    /** A Quartz job with one one-shot trigger, which is always at the earliest time asked for. */
    @DisallowConcurrentExecution
    public final class Alarm implements Job {
        private final JobKey job;
        private final Supplier<Optional<Duration>> task;
        private final Object running = new Object();
        private @Nullable Instant setFor;

        /** The time asked for, by {@link System#nanoTime}. It outlives a trigger that Quartz loses or never got. */
        private long dueAt;

        private boolean isSet;
        private int lateLooks;
        private volatile boolean isAtWork;
        private long triggers;

        private Alarm(JobKey job, Supplier<Optional<Duration>> task) {
            this.job = job;
            this.task = task;
        }

        /** Has the job run after this delay at the latest. */
        @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
        public synchronized void ringIn(Duration delay) {
            long asked =
                    System.nanoTime() + Comparators.min(delay, LONGEST_DELAY).toNanos();
            if (!isSet || asked - dueAt < 0) {
                dueAt = asked;
                isSet = true;
            }
            Scheduler quartz = scheduler;
            // Quartz counts in milliseconds. Rounding down would ring before a deadline.
            Instant at = wallClock
                    .instant()
                    .plus(delay)
                    .truncatedTo(ChronoUnit.MILLIS)
                    .plusMillis(1);
            if (quartz == null || (setFor != null && !at.isBefore(setFor))) {
                return;
            }
            try {
                if (setFor != null) {
                    setFor = null;
                    quartz.unscheduleJob(triggerKey());
                }
                triggers++;
                Trigger trigger = TriggerBuilder.newTrigger()
                        .withIdentity(triggerKey())
                        .forJob(job)
                        .startAt(Date.from(at))
                        .build();
                quartz.scheduleJob(trigger);
                setFor = at;

            } catch (SchedulerException e) {
                if (started && quartz.equals(scheduler)) {
                    jobHealth.failing(job.getName(), e);
                }
            }
        }

        @Override
        public void execute(JobExecutionContext context) {
            synchronized (this) {
                if (context.getTrigger().getKey().equals(triggerKey())) {
                    setFor = null;
                    isSet = false;
                    lateLooks = 0;
                }
            }
            synchronized (running) {
                if (isRunning()) {
                    run();
                }
            }
        }

        /** Quartz goes by the wall clock. When that is set back by an hour, a trigger would be an hour late. */
        private synchronized void ensureTrigger() {
            long left = dueAt - System.nanoTime();
            if (isSet && (setFor == null || left < 0)) {
                ringIn(Duration.ofNanos(Math.max(0, left)));
            }
        }

        /** Counts looks rather than time, so that a pause of the whole JVM is not taken for Quartz's fault. */
        private synchronized boolean isNeglected() {
            lateLooks = isSet && !isAtWork && dueAt - System.nanoTime() < 0 ? lateLooks + 1 : 0;
            return lateLooks > LATE_LOOKS;
        }

        private synchronized void forgetTrigger() {
            setFor = null;
            lateLooks = 0;
        }

        private void run() {
            boolean succeeded = false;
            try {
                isAtWork = true;
                jobOfThread.set(job.getName());
                jobHealth.busy(job.getName());
                task.get().ifPresent(this::ringIn);
                jobHealth.working(job.getName());
                succeeded = true;
            } catch (Throwable failure) {
                jobHealth.failing(job.getName(), failure);
            } finally {
                isAtWork = false;
                if (!succeeded) {
                    ringIn(PAUSE_AFTER_FAILURE);
                }
                jobOfThread.remove();
            }
        }

        private void awaitIdle() {
            synchronized (running) {
                jobHealth.working(job.getName());
            }
        }

        private TriggerKey triggerKey() {
            return TriggerKey.triggerKey(String.valueOf(triggers), job.getName());
        }
    }
}
