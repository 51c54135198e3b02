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

/** From a deadline to the start of the next step, with deadlines far enough apart to find the engine idle. */
public record DeadlineLatency(Engine.Starter engine, int samples) implements Workload {
    /** A prime, so that the deadlines fall at every phase of a polling interval. */
    private static final Duration SPACING = Duration.ofMillis(23);

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                Session session = new Session(engine, database)) {
            TimedExecutions timedExecutions = TimedExecutions.prepare(session, samples, SPACING);
            Meter meter = new Meter(session.sql, profiling);
            timedExecutions.awaitSteps();
            session.awaitEnds();
            Figures cost = meter.stop(samples);
            session.check();
            Latencies lateness = new Latencies();
            for (int i = 0; i < samples; i++) {
                Trip trip = timedExecutions.trips().get(i);
                Instant deadline = session.engine.storedDeadline(trip, timedExecutions.deadline(i));
                lateness.add(Duration.between(deadline, trip.resumed().join()));
            }
            return lateness.figures("Deadline to step").and(cost);
        }
    }
}
