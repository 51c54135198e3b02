package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;

/** A full queue is emptied into executions. Timed until the last has started. */
public record QueueIntake(int messages, int pollers) implements Workload {
    static final String RATE = "Messages a second";

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                OrderQueue queue = new OrderQueue()) {
            queue.fill(messages);
            WatchedSource source = queue.source(pollers);
            try (Fermata unused = OrderQueue.instanceOn(source, database)) {
                Meter meter = new Meter(database.sql(), profiling);
                source.release();
                long begin = System.nanoTime();
                source.awaitDeletes(messages);
                Expect.count(database.sql(), OrderQueue.STARTED, messages);
                Figures figures = Figures.of(RATE, messages * 1e9 / (System.nanoTime() - begin))
                        .and(meter.stop(messages));
                queue.checkFilled(database.sql(), messages);
                return figures;
            }
        }
    }
}
