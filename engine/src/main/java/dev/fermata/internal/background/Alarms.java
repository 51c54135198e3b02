package dev.fermata.internal.background;

import static java.util.Objects.requireNonNull;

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

/**
 * This node's own Quartz scheduler, which holds nothing but the time of each job's next run.
 *
 * <p>It keeps its triggers in memory. Quartz's clustered store would add a global lock and triggers that can stick,
 * and the jobs need neither: their state is in our tables, and row locks keep nodes apart.
 */
@Singleton
public final class Alarms implements Service {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration BETWEEN_LOOKS_AT_THE_CLOCK = Duration.ofSeconds(1);

    private final Vitals vitals;
    private final InstantSource wallClock;
    private final Loop clockWatch;
    private final Map<JobKey, Alarm> alarms = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // One for each scheduler, on that scheduler's own threads.
    private final ThreadLocal<@Nullable String> jobOfThread = new ThreadLocal<>();

    private volatile @Nullable Scheduler scheduler;

    @Inject
    Alarms(Vitals vitals) {
        this(vitals, InstantSource.system());
    }

    Alarms(Vitals vitals, InstantSource wallClock) {
        this.vitals = vitals;
        this.wallClock = wallClock;
        this.clockWatch = new Loop(
                "quartz",
                BETWEEN_LOOKS_AT_THE_CLOCK,
                vitals,
                () -> alarms.values().forEach(Alarm::ringIfOverdue));
    }

    /** Adds a job before the start. It runs when its alarm is set, and answers with the time until its next run. */
    public Alarm add(String job, Supplier<Optional<Duration>> task) {
        Alarm alarm = new Alarm(JobKey.jobKey(job), task);
        alarms.put(alarm.job, alarm);
        return alarm;
    }

    @Override
    public void start() {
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
            clockWatch.start();
        } catch (SchedulerException | ExecutionException e) {
            throw new FermataException("Quartz could not be started.", e);
        }
    }

    @Override
    public void stop() {
        Scheduler running = scheduler;
        scheduler = null;
        if (running != null) {
            clockWatch.stop();
            try {
                running.shutdown(false);
            } catch (SchedulerException e) {
                vitals.failing("quartz", e);
            }
            alarms.values().forEach(Alarm::awaitIdle);
        }
    }

    /** Whether a long job should go on. A job that asks shows that it is not stuck. */
    public boolean isRunning() {
        String job = jobOfThread.get();
        if (job != null) {
            vitals.busy(job);
        }
        return scheduler != null;
    }

    /** A Quartz job with one one-shot trigger, which is always at the earliest time asked for. */
    @DisallowConcurrentExecution
    public final class Alarm implements Job {
        private final JobKey job;
        private final Supplier<Optional<Duration>> task;
        private final Object running = new Object();
        private @Nullable Instant setFor;
        private long setAtNanos;
        private Duration setDelay = Duration.ZERO;
        private long triggers;

        private Alarm(JobKey job, Supplier<Optional<Duration>> task) {
            this.job = job;
            this.task = task;
        }

        /** Has the job run after this delay at the latest. */
        @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
        public synchronized void ringIn(Duration delay) {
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
                setAtNanos = System.nanoTime();
                setDelay = delay;
            } catch (SchedulerException e) {
                if (isRunning()) {
                    vitals.failing(job.getName(), e);
                }
            }
        }

        @Override
        public void execute(JobExecutionContext context) {
            synchronized (this) {
                if (context.getTrigger().getKey().equals(triggerKey())) {
                    setFor = null;
                }
            }
            synchronized (running) {
                if (isRunning()) {
                    run();
                }
            }
        }

        /** Quartz goes by the wall clock. When that is set back by an hour, a trigger would be an hour late. */
        private synchronized void ringIfOverdue() {
            if (setFor != null
                    && Duration.ofNanos(System.nanoTime() - setAtNanos).compareTo(setDelay) > 0) {
                ringIn(Duration.ZERO);
            }
        }

        private void run() {
            jobOfThread.set(job.getName());
            vitals.busy(job.getName());
            try {
                task.get().ifPresent(this::ringIn);
                vitals.working(job.getName());
            } catch (Throwable failure) {
                vitals.failing(job.getName(), failure);
                ringIn(PAUSE_AFTER_FAILURE);
            } finally {
                jobOfThread.remove();
            }
        }

        private void awaitIdle() {
            synchronized (running) {
                vitals.working(job.getName());
            }
        }

        private TriggerKey triggerKey() {
            return TriggerKey.triggerKey(String.valueOf(triggers), job.getName());
        }
    }
}
