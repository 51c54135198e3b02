package dev.fermata.internal.background;

import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The current failures of background jobs. Each is logged when it begins and when it ends. */
@Singleton
public final class JobHealth {
    private static final Logger LOG = LoggerFactory.getLogger(JobHealth.class);

    /** A job that hangs throws nothing. This is well beyond the time after which a silent connection fails. */
    private static final Duration STUCK_AFTER = Duration.ofMinutes(2);

    private static final Duration SINGLE_FAILURE_EXPIRY = Duration.ofMinutes(1);

    private final Map<String, String> problems = new ConcurrentHashMap<>();
    private final Set<String> jobs = ConcurrentHashMap.newKeySet();

    private final Map<String, Long> busySince = new ConcurrentHashMap<>();
    private final Map<String, Long> failedAt = new ConcurrentHashMap<>();

    /** Since when each job has thrown nothing but {@link Error}s, which an outage does not cause. */
    private final Map<String, Long> errorsSince = new ConcurrentHashMap<>();

    private final LongSupplier nanoTime;

    @Inject
    JobHealth() {
        this(System::nanoTime);
    }

    JobHealth(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Another library's message may hold a secret, so only its type is reported. */
    public static String describe(Throwable failure) {
        return failure instanceof FermataException
                ? Text.describe(failure)
                : failure.getClass().getName();
    }

    /** The job has begun a run or made progress in one, and must report again soon. */
    public void busy(String job) {
        busySince.put(job, nanoTime.getAsLong());
    }

    public void failing(String job, Throwable failure) {
        reported(job);
        if (failure instanceof Error) {
            errorsSince.putIfAbsent(job, nanoTime.getAsLong());
        } else {
            errorsSince.remove(job);
        }
        String problem = describe(failure);
        if (problem.equals(problems.put(job, problem))) {
            LOG.debug("{} is still failing", job, failure);
        } else if (failure instanceof UnavailableException) {
            String cause = failure.getCause() == null ? "" : " (" + failure.getCause() + ")";
            LOG.warn("{} is failing, and will keep trying: {}{}", job, problem, cause);
        } else {
            LOG.error("{} failed, and will keep trying", job, failure);
        }
    }

    /** Reports a failure that expires by itself, for a job that runs on demand and may not run here again. */
    public void failedOnce(String job, Throwable failure) {
        failing(job, failure);
        failedAt.put(job, nanoTime.getAsLong());
        errorsSince.remove(job);
    }

    public void working(String job) {
        reported(job);
        errorsSince.remove(job);
        if (problems.remove(job) != null) {
            LOG.info("{} works again", job);
        }
    }

    /** Every job that has reported. */
    public Set<String> jobs() {
        return Set.copyOf(jobs);
    }

    public Map<String, String> problems() {
        Map<String, String> all = new TreeMap<>(problems);
        failedAt.forEach((job, at) -> {
            if (nanoTime.getAsLong() - at > SINGLE_FAILURE_EXPIRY.toNanos()) {
                all.remove(job);
            }
        });
        busySince.forEach((job, since) -> {
            if (nanoTime.getAsLong() - since > STUCK_AFTER.toNanos()) {
                all.put(job, "It has got no further for over " + STUCK_AFTER.toMinutes() + " minutes.");
            }
        });
        return all;
    }

    /** False while a job is stuck for a reason that a restart would fix. An outage is not such a reason. */
    public boolean isLive() {
        long now = nanoTime.getAsLong();
        return Stream.concat(busySince.values().stream(), errorsSince.values().stream())
                .noneMatch(since -> now - since > STUCK_AFTER.toNanos());
    }

    private void reported(String job) {
        busySince.remove(job);
        jobs.add(job);
    }
}
