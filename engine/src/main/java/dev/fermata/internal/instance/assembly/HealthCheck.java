package dev.fermata.internal.instance.assembly;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.Health;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.execution.worker.StuckAttempts;
import dev.fermata.internal.instance.cluster.VersionHeartbeat;
import dev.fermata.internal.instance.monitor.BacklogWarnings;
import dev.fermata.internal.schedule.ScheduleJob;
import dev.fermata.internal.store.Storage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks an instance's health. Concurrent callers share one database check, which runs on a thread of its own. So a
 * database that hangs is reported after a timeout, and blocks at most one connection.
 */
@Singleton
final class HealthCheck {
    static final Health CLOSED = new Report(Map.of("shutdown", "The engine is closed."), Map.of());

    private static final Logger LOG = LoggerFactory.getLogger(HealthCheck.class);
    private static final ThreadFactory THREADS = Threads.named("health");
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private record Report(Map<String, String> problems, Map<String, String> warnings) implements Health {}

    /** One check of the database, whose result is the warnings. */
    private record Sample(Future<Map<String, String>> result, long timesOutAt) {}

    private final Storage storage;
    private final ScheduleJob schedules;
    private final VersionHeartbeat versionHeartbeat;
    private final JobHealth jobHealth;
    private final StuckAttempts stuck;
    private @Nullable Sample latest;
    private volatile Map<String, String> logged = Map.of();

    @Inject
    HealthCheck(
            Storage storage,
            ScheduleJob schedules,
            VersionHeartbeat versionHeartbeat,
            JobHealth jobHealth,
            StuckAttempts stuck) {
        this.storage = storage;
        this.schedules = schedules;
        this.versionHeartbeat = versionHeartbeat;
        this.jobHealth = jobHealth;
        this.stuck = stuck;
    }

    boolean isLive() {
        return jobHealth.isLive();
    }

    Health report() {
        Map<String, String> problems = new TreeMap<>();
        Map<String, String> warnings = new TreeMap<>();
        Sample sample = currentSample();
        try {
            warnings.putAll(Uninterruptibles.getUninterruptibly(
                    sample.result(), sample.timesOutAt() - System.nanoTime(), NANOSECONDS));
        } catch (ExecutionException e) {
            problems.put("database", JobHealth.describe(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            problems.put("database", "The database has not answered for " + TIMEOUT.toSeconds() + " seconds.");
        }
        problems.putAll(jobHealth.problems());
        // Mail that cannot be sent needs an operator, but is no reason to stop serving.
        Optional.ofNullable(problems.remove("smtp")).ifPresent(problem -> warnings.put("smtp", problem));
        stuck.problem().ifPresent(problem -> problems.put("workers", problem));
        return new Report(Collections.unmodifiableMap(problems), Collections.unmodifiableMap(warnings));
    }

    private synchronized Sample currentSample() {
        if (latest == null || latest.result().isDone()) {
            FutureTask<Map<String, String>> task = new FutureTask<>(this::queryDatabase);
            THREADS.newThread(task).start();
            latest = new Sample(task, System.nanoTime() + TIMEOUT.toNanos());
        }
        return latest;
    }

    private Map<String, String> queryDatabase() {
        storage.ping();
        Map<String, String> warnings = new TreeMap<>();
        schedules.warning().ifPresent(warning -> warnings.put("schedules", warning));
        versionHeartbeat.warning().ifPresent(warning -> warnings.put("versions", warning));
        stuck.warning().ifPresent(warning -> warnings.put("steps", warning));
        warnings.putAll(BacklogWarnings.ofQueues(storage));
        // The texts concern all tenants, so the unauthenticated health route gives only their names. They are logged
        // instead.
        warnings.forEach((name, text) -> {
            if (!text.equals(logged.get(name))) {
                LOG.warn("Health warns of {}: {}", name, text);
            }
        });
        logged = warnings;
        return warnings;
    }
}
