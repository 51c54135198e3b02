package dev.fermata.internal.event.relay;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.store.OutboxStore.Delivery;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Runs one subscription's deliveries, each on a new thread. A slow delivery stops counting against the usual number of
 * threads, so that calls which hang hold up only their own executions.
 */
final class DeliveryThreads {
    static final int THREADS = 8;

    /** Java cannot end a thread, so the slow ones need a limit too, and one tenant must not reach it alone. */
    static final int MOST_SLOW = 96;

    static final int MOST_SLOW_OF_A_TENANT = 32;

    private record Running(Delivery parcel, long since) {}

    private final ThreadFactory threads = Threads.forPool("listener");
    private final Duration slowAfter;
    private final LongSupplier nanoTime;
    private final Consumer<Delivery> delivery;
    private final Queue<Delivery> queued = new ArrayDeque<>();
    private final Map<Thread, Running> running = new HashMap<>();
    private boolean stopped;

    DeliveryThreads(Duration slowAfter, LongSupplier nanoTime, Consumer<Delivery> delivery) {
        this.slowAfter = slowAfter;
        this.nanoTime = nanoTime;
        this.delivery = delivery;
    }

    synchronized void add(Delivery parcel) {
        queued.add(parcel);
    }

    /** Starts what there is room for. Call it after adding, and now and then, since deliveries turn slow silently. */
    synchronized void startQueued() {
        Multiset<String> slow = slowByTenant();
        for (var parcels = queued.iterator();
                !stopped && running.size() - slow.size() < THREADS && parcels.hasNext(); ) {
            Delivery parcel = parcels.next();
            if (!isRefused(parcel, slow)) {
                Thread thread = threads.newThread(() -> run(parcel));
                thread.start();
                running.put(thread, new Running(parcel, nanoTime.getAsLong()));
                parcels.remove();
            }
        }
    }

    /** Takes out of the queue what cannot start until slow deliveries end, so that another node can have it. */
    synchronized List<Delivery> removeRefused() {
        Multiset<String> slow = slowByTenant();
        List<Delivery> refused = new ArrayList<>();
        queued.removeIf(parcel -> isRefused(parcel, slow) && refused.add(parcel));
        return refused;
    }

    synchronized List<Delivery> runningFor(Duration atLeast) {
        long now = nanoTime.getAsLong();
        return running.values().stream()
                .filter(each -> now - each.since() >= atLeast.toNanos())
                .map(Running::parcel)
                .toList();
    }

    /** Starts nothing more, waits a while for what runs, and then interrupts it. */
    void stop() {
        List<Thread> left;
        synchronized (this) {
            stopped = true;
            left = List.copyOf(running.keySet());
        }
        long deadline = System.nanoTime() + Threads.PATIENCE.toNanos();
        for (Thread thread : left) {
            Uninterruptibles.joinUninterruptibly(thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            thread.interrupt();
        }
    }

    private void run(Delivery parcel) {
        try {
            delivery.accept(parcel);
        } finally {
            synchronized (this) {
                running.remove(Thread.currentThread());
                startQueued();
            }
        }
    }

    private Multiset<String> slowByTenant() {
        Multiset<String> tenants = HashMultiset.create();
        runningFor(slowAfter).forEach(parcel -> tenants.add(parcel.origin().tenant()));
        return tenants;
    }

    private static boolean isRefused(Delivery parcel, Multiset<String> slow) {
        return slow.size() >= MOST_SLOW || slow.count(parcel.origin().tenant()) >= MOST_SLOW_OF_A_TENANT;
    }
}
