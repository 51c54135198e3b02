package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits and checks that fail a run. */
final class Expect {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private Expect() {}

    static <T> void same(String what, T expected, T found) {
        if (!expected.equals(found)) {
            throw new IllegalStateException(
                    "The check of " + what + " failed: expected " + expected + ", found " + found);
        }
    }

    static <T> T result(Future<T> future) throws InterruptedException, ExecutionException, TimeoutException {
        return future.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    /** Waits for a query to give at least this count. */
    static void count(Sql sql, String query, long count) throws InterruptedException {
        if (!countBy(Instant.now().plus(PATIENCE), sql, query, count)) {
            same(query, count, sql.number(query));
        }
    }

    static boolean countBy(Instant limit, Sql sql, String query, long count) throws InterruptedException {
        for (Instant asked = Instant.now(); asked.isBefore(limit); asked = Instant.now()) {
            if (sql.number(query) >= count) {
                return true;
            }
            // Pausing in proportion to its duration keeps a costly query from taking a core away from the engine.
            Thread.sleep(1 + 3 * Duration.between(asked, Instant.now()).toMillis());
        }
        return false;
    }
}
