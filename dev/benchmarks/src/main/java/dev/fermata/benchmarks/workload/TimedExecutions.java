package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.engine.Trip;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Timed executions that are all stored and waiting, shortly before the first deadline. */
record TimedExecutions(List<Trip> trips, Instant first, Duration spacing) {
    private static final Duration FIRST_GUESS = Duration.ofMillis(1);
    private static final Duration MARGIN = Duration.ofMillis(700);
    /** Time enough to start a meter. */
    private static final Duration NOTICE = Duration.ofMillis(100);

    private static final int ATTEMPTS = 6;

    /** The deadline must be chosen before the first start, so it goes by how long a start took last time. */
    private static final Map<Engine.Starter, Duration> PACE = new HashMap<>();

    static TimedExecutions prepare(Session session, int count, Duration spacing) throws Exception {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Duration pace = PACE.getOrDefault(session.starter, FIRST_GUESS);
            Instant begin = Instant.now();
            Instant first =
                    begin.plus(pace.multipliedBy(count * 4L / 3)).plus(MARGIN).truncatedTo(ChronoUnit.MILLIS);
            Instant limit = first.minus(NOTICE);
            Trip[] trips = new Trip[count];
            session.clients.each(count, i -> trips[i] = session.startTimed(first.plus(spacing.multipliedBy(i))));
            boolean waiting =
                    Expect.countBy(limit, session.sql, session.engine.queries().waiting(), count);
            session.sql.execute("analyze");
            Instant ready = Instant.now();
            PACE.put(session.starter, Duration.between(begin, ready).dividedBy(count));
            if (waiting && ready.isBefore(limit)) {
                Thread.sleep(Duration.between(ready, limit).toMillis());
                return new TimedExecutions(List.of(trips), first, spacing);
            }
            session.awaitEnds();
        }
        throw new IllegalStateException(count + " executions could not be made to wait before their deadline came.");
    }

    Instant deadline(int index) {
        return first.plus(spacing.multipliedBy(index));
    }

    /** Waits on the client's side, so that the engine has the database to itself. */
    void awaitSteps() throws Exception {
        Expect.result(CompletableFuture.allOf(trips.stream().map(Trip::resumed).toArray(CompletableFuture<?>[]::new)));
        // DBOS rounds its deadline down to a millisecond.
        Instant earliest = first.minusMillis(2);
        long early = trips.stream()
                .filter(trip -> trip.resumed().join().isBefore(earliest))
                .count();
        Expect.same("steps that began before the deadline", 0L, early);
    }
}
