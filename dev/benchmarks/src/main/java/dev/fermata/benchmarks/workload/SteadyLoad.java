package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.Product;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Round trips through ten equal periods. In the fourth and fifth an old snapshot keeps vacuum from cleaning up. */
public record SteadyLoad(int inFlight, Duration time) implements Workload {
    private static final int PERIODS = 10;
    private static final int FIRST_WARM = 2;
    private static final int SNAPSHOT_FROM = 4;
    private static final int SNAPSHOT_TO = 5;

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                Session session = new Session(Product.FERMATA, database);
                Sql bystander = new Sql(database.jdbcUrl())) {
            Meter meter = new Meter(session.sql, profiling);
            Load load = Load.start(session, inFlight);
            Map<String, Double> rows = new LinkedHashMap<>();
            double[] rates = new double[PERIODS + 1];
            for (int period = 1; period <= PERIODS; period++) {
                boolean held = period >= SNAPSHOT_FROM && period <= SNAPSHOT_TO;
                if (period == SNAPSHOT_FROM) {
                    bystander.execute("begin isolation level repeatable read; select 1");
                }
                rates[period] = rateOfOnePeriod(load);
                Expect.same("an old snapshot being held", held, holdsSnapshot(session.sql, bystander));
                if (period == SNAPSHOT_TO) {
                    bystander.execute("rollback");
                }
                String row = "Round trips a second, period " + period + (held ? " (old snapshot)" : "");
                rows.put(row, rates[period]);
                System.err.printf(Locale.ROOT, "%.0f, ", rates[period]);
            }
            Figures cost = meter.stop(load.drain());
            session.check();
            return Figures.of("Last period, % of the second", 100 * rates[PERIODS] / rates[FIRST_WARM])
                    .and(new Figures(rows, List.of()))
                    .and(cost);
        }
    }

    private double rateOfOnePeriod(Load load) throws InterruptedException {
        long before = load.completed();
        long begin = System.nanoTime();
        Thread.sleep(time.toMillis() / PERIODS);
        return (load.completed() - before) * 1e9 / (System.nanoTime() - begin);
    }

    private static boolean holdsSnapshot(Sql sql, Sql bystander) {
        long pid = bystander.number("select pg_backend_pid()");
        return sql.number("select count(backend_xmin) from pg_stat_activity where pid = ?", pid) == 1;
    }
}
