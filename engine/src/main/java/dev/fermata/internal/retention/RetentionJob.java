package dev.fermata.internal.retention;

import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.JobScheduler;
import dev.fermata.internal.background.ScheduledJob;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Quartz job that purges at start-up and then at an interval, if the instance has a retention period. */
@Singleton
@DisallowConcurrentExecution
public final class RetentionJob implements Job, Service {
    private static final Logger LOG = LoggerFactory.getLogger(RetentionJob.class);
    private static final String JOB = "retention";
    private static final Duration INTERVAL = Duration.ofMinutes(10);

    private final Storage storage;
    private final @Nullable Duration retention;
    private final JobHealth jobHealth;
    private final ScheduledJob scheduled;

    @Inject
    RetentionJob(Storage storage, EngineSettings engineSettings, JobHealth jobHealth, JobScheduler scheduler) {
        this.storage = storage;
        this.retention = engineSettings.retention();
        this.jobHealth = jobHealth;
        this.scheduled = scheduler.add(JOB, this);
    }

    @Override
    public void start() {
        if (retention != null) {
            scheduled.repeatEvery(INTERVAL);
        }
    }

    /** The job ends with its scheduler. */
    @Override
    public void stop() {}

    /** Waits for any running pass, makes a whole one, and returns how many executions it deleted. */
    public synchronized long purge() {
        return retention == null ? 0 : Retention.purge(storage, retention, this::shouldContinue);
    }

    /** A first pass can take hours, and must not look like a job that hangs. */
    private boolean shouldContinue() {
        jobHealth.working(JOB);
        return scheduled.shouldContinue();
    }

    @Override
    public void execute(JobExecutionContext context) {
        long purged = purge();
        if (purged > 0) {
            LOG.info("Purged {} executions that ended more than {} ago.", purged, retention);
        }
    }
}
