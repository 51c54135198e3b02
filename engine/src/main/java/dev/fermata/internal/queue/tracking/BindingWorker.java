package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.background.Threads;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** One binding's own threads, so that a slow binding never holds up another. */
final class BindingWorker {
    private final BindingDefinition binding;
    private final ActionRunner actionRunner;
    private final FailurePolicy failurePolicy;
    private final Runnable whenFreed;
    private final Backpressure backpressure;
    private final ExecutorService threads;
    private final AtomicInteger batches = new AtomicInteger();

    BindingWorker(
            BindingDefinition binding, ActionRunner actionRunner, FailurePolicy failurePolicy, Runnable whenFreed) {
        this.binding = binding;
        this.actionRunner = actionRunner;
        this.failurePolicy = failurePolicy;
        this.whenFreed = whenFreed;
        this.backpressure = new Backpressure(binding);
        this.threads = Threads.freshThreads("message", binding.concurrency());
    }

    BindingDefinition binding() {
        return binding;
    }

    Backpressure valve() {
        return backpressure;
    }

    /** As much as the free threads can begin at once. Counting past the bound shows by how much it is exceeded. */
    TrackingStore.Quota quota(boolean counting) {
        int free = Math.max(binding.concurrency() - batches.get(), 0);
        return new TrackingStore.Quota(
                binding.source(), free * actionRunner.batchSize(), counting ? 2 * binding.backlog() : 0);
    }

    /** Shares the messages out in batches that are bounded in number and in bytes. */
    void run(List<Claimed> messages) {
        List<Claimed> batch = new ArrayList<>();
        long bytes = 0;
        for (Claimed message : messages) {
            // One that has failed before may be slow or fatal, so it gets no company.
            if (message.attempt() > 1) {
                submit(List.of(message));
                continue;
            }
            batch.add(message);
            bytes += message.bytes();
            if (batch.size() == actionRunner.batchSize() || bytes >= Limits.BATCH_BYTES / 2) {
                submit(batch);
                batch = new ArrayList<>();
                bytes = 0;
            }
        }
        if (!batch.isEmpty()) {
            submit(batch);
        }
    }

    void takeNoMore() {
        threads.shutdown();
    }

    void awaitIdle(Duration timeout) {
        Threads.awaitEnd(threads, timeout);
    }

    void interrupt() {
        failurePolicy.expectInterrupts();
        threads.shutdownNow();
    }

    private void submit(List<Claimed> batch) {
        batches.incrementAndGet();
        try {
            threads.execute(() -> {
                try {
                    actionRunner.perform(batch);
                } finally {
                    batches.decrementAndGet();
                    whenFreed.run();
                }
            });
        } catch (RejectedExecutionException stopping) {
            // The dispatcher hands back whatever is still leased when it has stopped.
        }
    }
}
