package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.Counts;
import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.engine.Trip;
import dev.fermata.benchmarks.engine.Trips;
import java.time.Instant;
import java.util.concurrent.atomic.LongAdder;

/** An engine for the length of one run, and a count of what it was asked to do, to compare with its tables. */
final class Session implements AutoCloseable {
    final Engine.Starter starter;
    final Engine engine;
    final Sql sql;
    final Clients clients = new Clients();

    private final Trips trips = new Trips();
    private final LongAdder roundTrips = new LongAdder();
    private final LongAdder timed = new LongAdder();
    private final Counts before;

    Session(Engine.Starter starter, Database database) {
        this.starter = starter;
        sql = database.sql();
        engine = starter.start(database, trips);
        before = engine.queries().read(sql);
    }

    Trip startRoundTrip() {
        Trip trip = trips.next();
        roundTrips.increment();
        engine.start(trip);
        return trip;
    }

    Trip startTimed(Instant deadline) {
        Trip trip = trips.next();
        timed.increment();
        engine.startTimed(trip, deadline);
        return trip;
    }

    /** Waits until the database shows the end of everything that was started. */
    void awaitEnds() throws InterruptedException {
        Expect.count(sql, engine.queries().finished(), expected().finished());
    }

    void check() {
        Expect.same("the counts in the database", expected(), engine.queries().read(sql));
    }

    private Counts expected() {
        return before.plus(roundTrips.sum(), timed.sum());
    }

    @Override
    public void close() {
        clients.close();
        engine.close();
    }
}
