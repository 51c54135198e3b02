package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import java.time.Duration;
import java.time.Instant;

/** Many executions share one deadline. Timed from it until the database shows the last end. */
public record Storm(Engine.Starter engine, int size) implements Workload {
    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                Session session = new Session(engine, database)) {
            TimedExecutions timedExecutions = TimedExecutions.prepare(session, size, Duration.ZERO);
            Meter meter = new Meter(session.sql, profiling);
            timedExecutions.awaitSteps();
            session.awaitEnds();
            Duration time = Duration.between(timedExecutions.first(), Instant.now());
            Figures figures = Figures.of("Executions a second", size * 1e9 / time.toNanos())
                    .and(Figures.EXECUTIONS, size)
                    .and(meter.stop(size));
            session.check();
            return figures;
        }
    }
}
