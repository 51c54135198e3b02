package dev.fermata.benchmarks.workload;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The threads from which an engine is called. */
public final class Clients implements AutoCloseable {
    public static final int THREADS = 16;

    final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

    Clients() {}

    /** Makes a call for each number below the count, and waits for all of them. */
    void each(int count, IntConsumer call) throws Exception {
        Expect.result(startEach(count, call));
    }

    CompletableFuture<Void> startEach(int count, IntConsumer call) {
        return CompletableFuture.allOf(IntStream.range(0, count)
                .mapToObj(number -> CompletableFuture.runAsync(() -> call.accept(number), threads))
                .toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
