package dev.fermata.internal.background.lease;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Splits one handler's items into batches, and runs each on a new thread, within {@link Handler.Concurrency}. */
final class HandlerPool<T extends LeasedItem> {
    /** Java cannot kill a thread, so slow calls need a limit too. One tenant must not be able to reach it alone. */
    static final int MAX_SLOW = 96;

    static final int MAX_SLOW_PER_TENANT = 32;

    private final Handler.Concurrency concurrency;
    private final LongSupplier nanoTime;
    private final Consumer<List<T>> handler;
    private final Runnable onFreed;
    private final ExecutorService threads;
    private final Queue<List<T>> queued = new ArrayDeque<>();
    private final IdentityHashMap<List<T>, Long> runningSince = new IdentityHashMap<>();

    HandlerPool(Handler.Concurrency concurrency, LongSupplier nanoTime, Consumer<List<T>> handler, Runnable onFreed) {
        this.concurrency = concurrency;
        this.nanoTime = nanoTime;
        this.handler = handler;
        this.onFreed = onFreed;
        // A fixed pool has its threads started ahead. The other must grow, and with no keep-alive it reuses none.
        this.threads = concurrency.slowAfter() == null
                ? Threads.freshThreads(concurrency.name(), concurrency.threads())
                : new ThreadPoolExecutor(
                        0,
                        Integer.MAX_VALUE,
                        0,
                        TimeUnit.SECONDS,
                        new SynchronousQueue<>(),
                        Threads.forPool(concurrency.name()));
    }

    /** How many more items it can take. */
    synchronized int capacity() {
        int slow = slowItems().size();
        int batches = concurrency.threads() + concurrency.prefetch() - queued.size() - runningSince.size() + slow;
        return slow >= MAX_SLOW ? 0 : Math.max(batches, 0) * concurrency.batchSize();
    }

    /** Queues the items, in batches that are bounded in number and in bytes. */
    synchronized void add(List<T> items) {
        List<T> batch = new ArrayList<>();
        long bytes = 0;
        for (T item : items) {
            if (item.runsAlone()) {
                queued.add(List.of(item));
                continue;
            }
            batch.add(item);
            bytes += item.bytes();
            if (batch.size() == concurrency.batchSize() || bytes >= Limits.BATCH_BYTES / 2) {
                queued.add(batch);
                batch = new ArrayList<>();
                bytes = 0;
            }
        }
        if (!batch.isEmpty()) {
            queued.add(batch);
        }
    }

    /** Starts what there is room for. Call it after adding, and on each poll, since no event marks a call as slow. */
    synchronized void startQueued() {
        Multiset<String> slow = slowByTenant();
        var batches = queued.iterator();
        while (!threads.isShutdown()
                && runningSince.size() - slow.size() < concurrency.threads()
                && batches.hasNext()) {
            List<T> batch = batches.next();
            if (!isBlocked(batch, slow)) {
                threads.execute(() -> run(batch));
                runningSince.put(batch, nanoTime.getAsLong());
                batches.remove();
            }
        }
    }

    /** Removes the items that cannot start until slow calls end, so that another instance can have them. */
    synchronized List<T> removeBlocked() {
        Multiset<String> slow = slowByTenant();
        List<T> blocked = new ArrayList<>();
        queued.removeIf(batch -> isBlocked(batch, slow) && blocked.addAll(batch));
        return blocked;
    }

    synchronized List<T> runningFor(Duration atLeast) {
        long now = nanoTime.getAsLong();
        return runningSince.entrySet().stream()
                .filter(call -> now - call.getValue() >= atLeast.toNanos())
                .flatMap(call -> call.getKey().stream())
                .toList();
    }

    List<T> slowItems() {
        return concurrency.slowAfter() == null ? List.of() : runningFor(concurrency.slowAfter());
    }

    /** Starts nothing more. */
    synchronized void shutDown() {
        threads.shutdown();
    }

    void awaitEnd(long deadlineNanos) {
        Threads.awaitEnd(threads, Duration.ofNanos(deadlineNanos - System.nanoTime()));
    }

    void interrupt() {
        threads.shutdownNow();
    }

    private void run(List<T> batch) {
        try {
            handler.accept(batch);
        } finally {
            synchronized (this) {
                runningSince.remove(batch);
                onFreed.run();
                startQueued();
            }
        }
    }

    private Multiset<String> slowByTenant() {
        Multiset<String> tenants = HashMultiset.create();
        slowItems().forEach(item -> tenants.add(item.tenant()));
        return tenants;
    }

    private boolean isBlocked(List<T> batch, Multiset<String> slow) {
        return slow.size() >= MAX_SLOW || slow.count(batch.get(0).tenant()) >= MAX_SLOW_PER_TENANT;
    }
}
