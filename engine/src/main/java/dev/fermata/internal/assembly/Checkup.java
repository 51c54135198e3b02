package dev.fermata.internal.assembly;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.Health;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.cluster.Presence;
import dev.fermata.internal.monitor.Warnings;
import dev.fermata.internal.schedule.ScheduleJob;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.worker.StuckAttempts;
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
final class Checkup {
    static final Health CLOSED = new Report(Map.of("shutdown", "The engine is closed."), Map.of());

    private static final Logger LOG = LoggerFactory.getLogger(Checkup.class);
    private static final ThreadFactory THREADS = Threads.named("health");
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private record Report(Map<String, String> problems, Map<String, String> warnings) implements Health {}

    /** Its result is the warnings. */
    private record Look(Future<Map<String, String>> result, long patienceEndsAt) {}

    private final Storage storage;
    private final ScheduleJob schedules;
    private final Presence presence;
    private final Vitals vitals;
    private final StuckAttempts stuck;
    private @Nullable Look latest;
    private volatile Map<String, String> logged = Map.of();

    @Inject
    Checkup(Storage storage, ScheduleJob schedules, Presence presence, Vitals vitals, StuckAttempts stuck) {
        this.storage = storage;
        this.schedules = schedules;
        this.presence = presence;
        this.vitals = vitals;
        this.stuck = stuck;
    }

    boolean isLive() {
        return vitals.isLive();
    }

    Health report() {
        Map<String, String> problems = new TreeMap<>();
        Map<String, String> warnings = new TreeMap<>();
        Look look = look();
        try {
            warnings.putAll(Uninterruptibles.getUninterruptibly(
                    look.result(), look.patienceEndsAt() - System.nanoTime(), NANOSECONDS));
        } catch (ExecutionException e) {
            problems.put("database", Vitals.describe(requireNonNull(e.getCause())));
        } catch (TimeoutException e) {
            problems.put("database", "The database has not answered for " + PATIENCE.toSeconds() + " seconds.");
        }
        problems.putAll(vitals.problems());
        // Mail that does not get out needs an operator, but is no reason to stop serving.
        Optional.ofNullable(problems.remove("smtp")).ifPresent(problem -> warnings.put("smtp", problem));
        stuck.problem().ifPresent(problem -> problems.put("workers", problem));
        return new Report(Collections.unmodifiableMap(problems), Collections.unmodifiableMap(warnings));
    }

    private synchronized Look look() {
        if (latest == null || latest.result().isDone()) {
            FutureTask<Map<String, String>> task = new FutureTask<>(this::askDatabase);
            THREADS.newThread(task).start();
            latest = new Look(task, System.nanoTime() + PATIENCE.toNanos());
        }
        return latest;
    }

    private Map<String, String> askDatabase() {
        storage.ping();
        Map<String, String> warnings = new TreeMap<>();
        schedules.warning().ifPresent(warning -> warnings.put("schedules", warning));
        presence.warning().ifPresent(warning -> warnings.put("versions", warning));
        stuck.warning().ifPresent(warning -> warnings.put("steps", warning));
        warnings.putAll(Warnings.ofQueues(storage));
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
