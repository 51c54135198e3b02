package dev.fermata.internal.execution.sweep;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.fermata.internal.background.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;

/** A second thread for one sweep, so that the JVM works on one batch while PostgreSQL works on another. */
final class SweepHelper implements AutoCloseable {
    private final ExecutorService thread = Threads.pool("sweep", 1);
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    /** Runs the batch on the second thread if that is free, else on this one. Rethrows an earlier failure. */
    void run(Runnable batch) {
        if (running.isDone()) {
            finish();
            running = CompletableFuture.runAsync(batch, thread);
        } else {
            batch.run();
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        finish();
    }

    private void finish() {
        try {
            running.join();
        } catch (CompletionException e) {
            running = CompletableFuture.completedFuture(null);
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }
}
