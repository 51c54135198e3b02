package dev.fermata.internal.background;

import static org.quartz.JobBuilder.newJob;
import static org.quartz.SimpleScheduleBuilder.simpleSchedule;
import static org.quartz.TriggerBuilder.newTrigger;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.quartz.Job;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.ScheduleBuilder;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Quartz job with its two triggers: a recurring one, and a one-shot one for a run that cannot wait for the next tick.
 * Each run is reported to {@link JobHealth}, and one that fails is repeated. Thread-safe.
 */
@SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
public final class ScheduledJob {
    private static final Logger LOG = LoggerFactory.getLogger(ScheduledJob.class);
    private static final String RECURRING = "recurring";
    private static final String ONE_SHOT = "one-shot";
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);
    private static final int MAX_OVERDUE_CHECKS = 3;

    private final String name;
    private final Job job;
    private final JobDetail detail;
    private final JobHealth jobHealth;
    private final InstantSource clock;

    /** Held during a run, which may outlast the scheduler that began it. */
    private final ReentrantLock running = new ReentrantLock();

    private volatile boolean stopped;
    private @Nullable Scheduler scheduler;
    private @Nullable ScheduleBuilder<?> schedule;
    private Instant nextTick = Instant.MAX;

    /** The earlier of the two triggers' times. It is kept here too, so that a lost trigger can be replaced. */
    private Instant nextRun = Instant.MAX;

    private int overdueChecks;

    ScheduledJob(String name, Job job, JobHealth jobHealth, InstantSource clock) {
        this.name = name;
        this.job = job;
        this.detail = newJob(job.getClass()).withIdentity(name).build();
        this.jobHealth = jobHealth;
        this.clock = clock;
    }

    /** Runs the job now and at this interval. After missed ticks it runs once, and the interval counts from then. */
    public void repeatEvery(Duration interval) {
        repeat(simpleSchedule()
                .withIntervalInMilliseconds(interval.toMillis())
                .repeatForever()
                .withMisfireHandlingInstructionNowWithExistingCount());
    }

    public synchronized void repeat(ScheduleBuilder<?> recurrence) {
        schedule = recurrence;
        storeTriggers();
    }

    /** Runs the job after this delay at the latest. An earlier run ends the request, and must renew it if need be. */
    public synchronized void runWithin(Duration delay) {
        // Quartz counts in milliseconds. Rounding down would run the job before a deadline.
        Instant at = clock.instant().plus(delay).truncatedTo(ChronoUnit.MILLIS).plusMillis(1);
        if (at.isBefore(nextRun)) {
            nextRun = at;
            storeOneShot();
        }
    }

    /** False once the instance is stopping. A long run calls this regularly, which also shows that it is not stuck. */
    public boolean shouldContinue() {
        if (running.isHeldByCurrentThread()) {
            jobHealth.busy(name);
        }
        return !stopped;
    }

    /** Lets no failure reach Quartz, which would log a stack trace at every tick of an outage. */
    void execute(JobExecutionContext context) {
        running.lock();
        try {
            runStarted(context);
            if (shouldContinue()) {
                job.execute(context);
                jobHealth.working(name);
            }
        } catch (Throwable failure) {
            // The retry comes first, since reporting can fail too.
            runWithin(RETRY_DELAY);
            jobHealth.failing(name, failure);
        } finally {
            running.unlock();
        }
    }

    synchronized void scheduleOn(Scheduler quartz) {
        scheduler = quartz;
        overdueChecks = 0;
        storeTriggers();
    }

    synchronized void clockWasSetBack(Duration amount) {
        if (!nextRun.equals(Instant.MAX)) {
            nextRun = nextRun.minus(amount);
            storeTriggers();
        }
    }

    /** Counts checks rather than time, so that a pause of the whole JVM is not blamed on Quartz. */
    synchronized boolean checkIfStuck() {
        boolean overdue = !stopped && !running.isLocked() && nextRun.isBefore(clock.instant());
        overdueChecks = overdue ? overdueChecks + 1 : 0;
        return overdueChecks > MAX_OVERDUE_CHECKS;
    }

    void stop() {
        stopped = true;
    }

    void awaitIdle() {
        running.lock();
        try {
            jobHealth.working(name);
        } finally {
            running.unlock();
        }
    }

    private synchronized void runStarted(JobExecutionContext context) {
        if (context.getTrigger().getKey().getName().equals(RECURRING)) {
            nextTick = nextFireTime(context.getTrigger());
        }
        nextRun = nextTick;
        overdueChecks = 0;
    }

    private void storeTriggers() {
        if (schedule != null) {
            Date now = Date.from(clock.instant());
            Trigger recurring = newTrigger()
                    .withIdentity(RECURRING, name)
                    .startAt(now)
                    .withSchedule(schedule)
                    .build();
            // Quartz refuses a trigger that will never fire, such as a cron expression for a past year.
            if (recurring.getFireTimeAfter(now) != null) {
                store(recurring);
            }
            nextTick = nextFireTime(recurring);
        }
        if (nextRun.isBefore(nextTick)) {
            storeOneShot();
        } else {
            nextRun = nextTick;
        }
    }

    private void storeOneShot() {
        store(newTrigger()
                .withIdentity(ONE_SHOT, name)
                .startAt(Date.from(nextRun))
                .withSchedule(simpleSchedule().withMisfireHandlingInstructionFireNow())
                .build());
    }

    /** Adds or replaces the trigger. Without a running scheduler, {@link #scheduleOn} does so later. */
    private void store(Trigger trigger) {
        try {
            if (scheduler != null) {
                scheduler.scheduleJob(detail, Set.of(trigger), true);
            }
        } catch (SchedulerException e) {
            LOG.debug("Quartz did not take the trigger {}", trigger.getKey(), e);
        }
    }

    private static Instant nextFireTime(Trigger trigger) {
        Date next = trigger.getNextFireTime();
        return next == null ? Instant.MAX : next.toInstant();
    }
}
