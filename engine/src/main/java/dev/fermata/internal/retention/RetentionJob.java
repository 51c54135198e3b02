package dev.fermata.internal.retention;

import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Purges when the node starts and then at an interval, if the node has a retention. */
@Singleton
public final class RetentionJob implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(RetentionJob.class);
    private static final String JOB = "retention";
    private static final Duration INTERVAL = Duration.ofMinutes(10);

    private final Storage storage;
    private final @Nullable Duration retention;
    private final JobHealth jobHealth;
    private final PollingLoop loop;
    private volatile boolean stopped;

    @Inject
    RetentionJob(Storage storage, Settings settings, JobHealth jobHealth) {
        this.storage = storage;
        this.retention = settings.retention();
        this.jobHealth = jobHealth;
        this.loop = new PollingLoop(JOB, INTERVAL, jobHealth, this::round);
    }

    @Override
    public void start() {
        if (retention != null) {
            loop.start();
        }
    }

    @Override
    public void stop() {
        stopped = true;
        loop.stop();
    }

    /** Makes a whole pass, after any that is under way, and returns how many executions it deleted. */
    public synchronized long purge() {
        return retention == null ? 0 : Retention.purge(storage, retention, this::goesOn);
    }

    /** A first pass can take hours, and must not look like a job that hangs. */
    private boolean goesOn() {
        jobHealth.working(JOB);
        return !stopped;
    }

    private void round() {
        long purged = purge();
        if (purged > 0) {
            LOG.info("Purged {} executions that ended more than {} ago.", purged, retention);
        }
    }
}
