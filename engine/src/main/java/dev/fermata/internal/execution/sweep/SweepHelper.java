package dev.fermata.internal.execution.sweep;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.fermata.internal.background.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;

/** A second thread for one sweep, so that the JVM works on one batch while the server works on another. */
final class SweepHelper implements AutoCloseable {
    private final ExecutorService thread = Threads.pool("sweep", 1);
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    /** Gives it the batch if it is free, and otherwise runs it here. Throws what its last batch threw. */
    void share(Runnable batch) {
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
