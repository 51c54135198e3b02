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

/** What the background jobs are failing at right now. Each trouble is logged when it begins and when it ends. */
@Singleton
public final class JobHealth {
    private static final Logger LOG = LoggerFactory.getLogger(JobHealth.class);

    /** A job that hangs throws nothing. This is well beyond the time after which a silent connection fails. */
    private static final Duration STUCK_AFTER = Duration.ofMinutes(2);

    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(1);

    private final Map<String, String> problems = new ConcurrentHashMap<>();
    private final Set<String> jobs = ConcurrentHashMap.newKeySet();

    private final Map<String, Long> busySince = new ConcurrentHashMap<>();
    private final Map<String, Long> failedAt = new ConcurrentHashMap<>();

    /** Since when each job has met nothing but errors of the JVM, which no outage explains. */
    private final Map<String, Long> brokenSince = new ConcurrentHashMap<>();

    private final LongSupplier nanoTime;

    @Inject
    JobHealth() {
        this(System::nanoTime);
    }

    JobHealth(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Another library's message may hold a secret, so only its type is told. */
    public static String describe(Throwable failure) {
        return failure instanceof FermataException
                ? Text.describe(failure)
                : failure.getClass().getName();
    }

    /** The job has begun a run or got further in one, and must report again soon. */
    public void busy(String job) {
        busySince.put(job, nanoTime.getAsLong());
    }

    public void failing(String job, Throwable failure) {
        reported(job);
        if (failure instanceof Error) {
            brokenSince.putIfAbsent(job, nanoTime.getAsLong());
        } else {
            brokenSince.remove(job);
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

    /** For a job that runs only when there is something to do, which another node may do next time. */
    public void failedOnce(String job, Throwable failure) {
        failing(job, failure);
        failedAt.put(job, nanoTime.getAsLong());
        brokenSince.remove(job);
    }

    public void working(String job) {
        reported(job);
        brokenSince.remove(job);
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
            if (nanoTime.getAsLong() - at > FORGOTTEN_AFTER.toNanos()) {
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

    /** False while a job gets no further for a reason that a restart would mend. An outage is no such reason. */
    public boolean isLive() {
        long now = nanoTime.getAsLong();
        return Stream.concat(busySince.values().stream(), brokenSince.values().stream())
                .noneMatch(since -> now - since > STUCK_AFTER.toNanos());
    }

    private void reported(String job) {
        busySince.remove(job);
        jobs.add(job);
    }
}
