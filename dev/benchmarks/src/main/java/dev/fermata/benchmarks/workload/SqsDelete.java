package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import java.time.Duration;

/** How long a delete takes while many long polls hold connections. Messages come one at a time. */
public record SqsDelete(int samples) implements Workload {
    private static final int POLLERS = 60;
    /** Time for every poll to reach the emulator, which does not report how many it holds. */
    private static final Duration CONNECTING = Duration.ofSeconds(1);

    private static final Duration REST = Duration.ofMillis(10);

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                OrderQueue queue = new OrderQueue()) {
            WatchedSource source = queue.source(POLLERS);
            try (Fermata unused = OrderQueue.instanceOn(source, database)) {
                source.release();
                Thread.sleep(CONNECTING.toMillis());
                Meter meter = new Meter(database.sql(), profiling);
                for (int number = 0; number < samples; number++) {
                    queue.send(number, number + 1);
                    source.awaitDeletes(1);
                    Thread.sleep(REST.toMillis());
                }
                Figures figures = source.deletes.figures("Delete").and(meter.stop(samples));
                queue.checkFilled(database.sql(), samples);
                return figures;
            }
        }
    }
}
