package dev.fermata.benchmarks.workload;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The baseline for {@link QueueIntake}: as many pollers receive and delete, and do nothing else. */
public record BareIntake(int messages, int pollers) implements Workload {
    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                OrderQueue queue = new OrderQueue();
                Clients clients = new Clients()) {
            queue.fill(messages);
            AtomicInteger left = new AtomicInteger(messages);
            CountDownLatch emptied = new CountDownLatch(1);
            Meter meter = new Meter(database.sql(), profiling);
            long begin = System.nanoTime();
            CompletableFuture<Void> loops = clients.startEach(pollers, poller -> {
                while (left.get() > 0) {
                    left.addAndGet(-queue.receiveAndDelete());
                }
                emptied.countDown();
            });
            Expect.same(
                    "all messages being deleted", true, emptied.await(Expect.PATIENCE.toSeconds(), TimeUnit.SECONDS));
            Figures figures = Figures.of(QueueIntake.RATE, messages * 1e9 / (System.nanoTime() - begin))
                    .and(meter.stopWithoutDatabase(messages));
            Expect.result(loops);
            queue.checkEmpty();
            return figures;
        }
    }
}
