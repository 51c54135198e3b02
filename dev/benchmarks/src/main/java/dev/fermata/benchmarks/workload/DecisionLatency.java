package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.engine.Trip;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Latencies;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import java.time.Duration;
import java.time.Instant;

/** From the call that decides to the start of the next step, one execution at a time. */
public record DecisionLatency(Engine.Starter engine, int samples) implements Workload {
    private static final Duration LEAD_IN = Duration.ofMillis(500);
    /** Lets the engine's threads go to sleep, as they would have before a person answers. */
    private static final Duration REST = Duration.ofMillis(10);

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                Session session = new Session(engine, database)) {
            Load.run(session, Clients.THREADS, LEAD_IN);
            Latencies latencies = new Latencies();
            Meter meter = new Meter(session.sql, profiling);
            for (int i = 0; i < samples; i++) {
                latencies.add(sample(session));
            }
            Figures figures = latencies.figures("Decision to step").and(meter.stop(samples));
            session.check();
            return figures;
        }
    }

    private static Duration sample(Session session) throws Exception {
        Trip trip = session.startRoundTrip();
        String approval = Expect.result(trip.asked());
        Expect.count(session.sql, session.engine.queries().waiting(), 1);
        Thread.sleep(REST.toMillis());
        Instant decided = Instant.now();
        session.engine.approve(trip, approval);
        Expect.result(trip.ended());
        return Duration.between(decided, Expect.result(trip.resumed()));
    }
}
