package dev.fermata.internal.background;

import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the background jobs are failing at right now. Each trouble is logged when it begins and when it ends. */
@Singleton
public final class Vitals {
    private static final Logger LOG = LoggerFactory.getLogger(Vitals.class);

    private final Map<String, String> problems = new ConcurrentHashMap<>();
    private final Set<String> jobs = ConcurrentHashMap.newKeySet();

    @Inject
    Vitals() {}

    public void failing(String job, Throwable failure) {
        jobs.add(job);
        String problem = failure instanceof FermataException
                ? Text.describe(failure)
                : failure.getClass().getName();
        if (problem.equals(problems.put(job, problem))) {
            LOG.debug("{} is still failing", job, failure);
        } else if (failure instanceof UnavailableException) {
            LOG.warn("{} has paused, and will keep trying: {} ({})", job, problem, String.valueOf(failure.getCause()));
        } else {
            LOG.error("{} failed, and will keep trying", job, failure);
        }
    }

    public void working(String job) {
        jobs.add(job);
        if (problems.remove(job) != null) {
            LOG.info("{} works again", job);
        }
    }

    /** Every job that has reported. */
    public Set<String> jobs() {
        return Set.copyOf(jobs);
    }

    public Map<String, String> problems() {
        return new TreeMap<>(problems);
    }
}
