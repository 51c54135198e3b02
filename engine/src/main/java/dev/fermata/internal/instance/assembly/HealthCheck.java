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
 * Finds out how a node is. Callers who ask at the same time share one look at the database, on a thread that they can
 * stop waiting for, so a database that hangs gets an answer too and ties up one connection at most.
 */
@Singleton
final class HealthCheck {
    static final Health CLOSED = new Report(Map.of("shutdown", "The engine is closed."), Map.of());

    private static final Logger LOG = LoggerFactory.getLogger(HealthCheck.class);
    private static final ThreadFactory THREADS = Threads.named("health");
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private record Report(Map<String, String> problems, Map<String, String> warnings) implements Health {}

    /** Its result is the warnings. */
    private record Sample(Future<Map<String, String>> result, long patienceEndsAt) {}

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
        Sample sample = look();
        try {
            warnings.putAll(Uninterruptibles.getUninterruptibly(
                    sample.result(), sample.patienceEndsAt() - System.nanoTime(), NANOSECONDS));
        } catch (ExecutionException e) {
            problems.put("database", JobHealth.describe(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            problems.put("database", "The database has not answered for " + PATIENCE.toSeconds() + " seconds.");
        }
        problems.putAll(jobHealth.problems());
        // Mail that does not get out needs an operator, but is no reason to stop serving.
        Optional.ofNullable(problems.remove("smtp")).ifPresent(problem -> warnings.put("smtp", problem));
        stuck.problem().ifPresent(problem -> problems.put("workers", problem));
        return new Report(Collections.unmodifiableMap(problems), Collections.unmodifiableMap(warnings));
    }

    private synchronized Sample look() {
        if (latest == null || latest.result().isDone()) {
            FutureTask<Map<String, String>> task = new FutureTask<>(this::askDatabase);
            THREADS.newThread(task).start();
            latest = new Sample(task, System.nanoTime() + PATIENCE.toNanos());
        }
        return latest;
    }

    private Map<String, String> askDatabase() {
        storage.ping();
        Map<String, String> warnings = new TreeMap<>();
        schedules.warning().ifPresent(warning -> warnings.put("schedules", warning));
        versionHeartbeat.warning().ifPresent(warning -> warnings.put("versions", warning));
        stuck.warning().ifPresent(warning -> warnings.put("steps", warning));
        warnings.putAll(BacklogWarnings.ofQueues(storage));
        // The open health route gives only the names, since the texts speak of all tenants.
        warnings.forEach((name, text) -> {
            if (!text.equals(logged.get(name))) {
                LOG.warn("Health warns of {}: {}", name, text);
            }
        });
        logged = warnings;
        return warnings;
    }
}
