package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.Counts;
import dev.fermata.benchmarks.engine.FermataEngine;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** What suspended executions cost an instance that has nothing else to do. */
public record Parked(int suspended, Duration time) implements Workload {
    private static final Duration SETTLING = Duration.ofSeconds(2);

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server)) {
            double bytesThroughApi = Backlog.fill(database, suspended, 0, 1);
            Sql sql = database.sql();
            try (Fermata fermata =
                    FermataEngine.builder(database).register(Backlog.WORKFLOW).start()) {
                Thread.sleep(SETTLING.toMillis());
                Meter meter = new Meter(sql, profiling);
                Thread.sleep(time.toMillis());
                Figures figures = meter.stopPerSecond()
                        .and("Suspended executions", suspended)
                        .and("Database bytes each, all", (double) Backlog.bytes(sql) / suspended)
                        .and("Database bytes each, those made through the API", bytesThroughApi)
                        .and("Heap in use after a collection, MB", liveHeap() / 1e6);
                // The first in the list is the oldest copy. If it can finish, the copies are real executions.
                Suspension copy = fermata.suspensions()
                        .list(SuspensionQuery.pending(), PageRequest.first(1))
                        .items()
                        .get(0);
                Backlog.finish(fermata, copy, Backlog.READER);
                Expect.same(
                        "the counts in the database",
                        new Counts(suspended - 1L, 1, suspended + 1L, 1),
                        FermataEngine.QUERIES.read(sql));
                return figures;
            }
        }
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
