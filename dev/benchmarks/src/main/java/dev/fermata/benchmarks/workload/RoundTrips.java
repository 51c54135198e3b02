package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import java.time.Duration;

/** As many round trips as the engine manages. */
public record RoundTrips(Engine.Starter engine, int inFlight, Duration time) implements Workload {
    /** Opens the pool's connections and prepares their statements. */
    private static final Duration LEAD_IN = Duration.ofSeconds(1);

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server)) {
            return runOn(database, profiling);
        }
    }

    Figures runOn(Database database, Profiling profiling) throws Exception {
        try (Session session = new Session(engine, database)) {
            Load.run(session, inFlight, LEAD_IN);
            session.sql.execute("analyze");
            Meter meter = new Meter(session.sql, profiling);
            long begin = System.nanoTime();
            long count = Load.run(session, inFlight, time);
            Figures figures = Figures.of("Round trips a second", count * 1e9 / (System.nanoTime() - begin))
                    .and(meter.stop(count));
            session.check();
            return figures;
        }
    }
}
