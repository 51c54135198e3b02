package dev.fermata.benchmarks.workload;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Keeps a fixed number of round trips in flight: the end of one starts the next. */
final class Load {
    private final Session session;
    private final LongAdder completed = new LongAdder();
    private final AtomicInteger lanes;
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private volatile boolean stopping;

    private Load(Session session, int inFlight) {
        this.session = session;
        this.lanes = new AtomicInteger(inFlight);
    }

    static Load start(Session session, int inFlight) {
        Load load = new Load(session, inFlight);
        for (int lane = 0; lane < inFlight; lane++) {
            load.next();
        }
        return load;
    }

    /** Returns how many round trips there were, once the last has ended. */
    static long run(Session session, int inFlight, Duration time) throws Exception {
        Load load = start(session, inFlight);
        Thread.sleep(time.toMillis());
        return load.drain();
    }

    long completed() {
        return completed.sum();
    }

    long drain() throws Exception {
        stopping = true;
        Expect.result(drained);
        return completed();
    }

    private void next() {
        ExecutorService clients = session.clients.threads;
        CompletableFuture.supplyAsync(session::startRoundTrip, clients)
                .thenCompose(trip -> trip.asked()
                        .thenAcceptAsync(approval -> session.engine.approve(trip, approval), clients)
                        .thenCompose(approved -> trip.ended()))
                .thenRun(this::ended)
                .exceptionally(failure -> {
                    drained.completeExceptionally(failure);
                    return null;
                });
    }

    private void ended() {
        completed.increment();
        if (!stopping) {
            next();
        } else if (lanes.decrementAndGet() == 0) {
            drained.complete(null);
        }
    }
}
