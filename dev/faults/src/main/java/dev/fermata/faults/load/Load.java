package dev.fermata.faults.load;

import dev.fermata.faults.cluster.Instances;
import dev.fermata.faults.cluster.Postgres;
import dev.fermata.faults.ledger.TrueClock;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Clients that each take one piece of work after another. The seed fixes each piece, but not their timing. */
public final class Load {
    private final Instances instances;
    private final Queues queues;
    private final TrueClock clock;
    private final Backlog backlog;
    private final SplittableRandom random;
    private final Duration gap;
    private final AtomicLong executions = new AtomicLong();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final CompletableFuture<Void> clients;
    private Instant nextStart = Instant.EPOCH;
    private long begun;
    private volatile boolean stopping;

    /** Begins at most this many pieces a second, and fewer when the cluster does not keep up. */
    public Load(Instances instances, Queues queues, Postgres postgres, TrueClock clock, long seed, int rate) {
        this.instances = instances;
        this.queues = queues;
        this.clock = clock;
        this.backlog = new Backlog(postgres, clock);
        this.random = new SplittableRandom(seed);
        this.gap = Duration.ofSeconds(1).dividedBy(rate);
        this.clients = CompletableFuture.allOf(Stream.generate(
                        () -> CompletableFuture.runAsync(this::work, client -> new Thread(client, "client").start()))
                .limit(rate)
                .toArray(CompletableFuture<?>[]::new));
    }

    /** How many executions the finished pieces have caused at least. */
    public long executions() {
        return executions.get();
    }

    /** Waits for that count, and throws if a client has failed or the count stands still for two minutes. */
    public void await(long count) {
        long seen = -1;
        Instant giveUpAt = Instant.MAX;
        while (executions() < count) {
            failure.getNow(null);
            if (executions() > seen) {
                seen = executions();
                giveUpAt = clock.now().plusSeconds(120);
            } else if (clock.now().isAfter(giveUpAt)) {
                throw new IllegalStateException("No client has finished anything for two minutes.");
            }
            clock.sleep(Duration.ofMillis(20));
        }
    }

    /** Lets each client finish what it has begun. */
    public void stop() {
        stopping = true;
        backlog.stop();
        clients.join();
    }

    private void work() {
        try {
            while (awaitNextStart()) {
                if (!backlog.isLong()) {
                    executions.addAndGet(nextClient().act());
                }
            }
        } catch (RuntimeException e) {
            failure.completeExceptionally(e);
            throw e;
        }
    }

    private boolean awaitNextStart() {
        Instant start;
        synchronized (this) {
            Instant now = clock.now();
            start = nextStart.isAfter(now) ? nextStart : now;
            nextStart = start.plus(gap);
        }
        clock.sleepUntil(start);
        return !stopping;
    }

    private synchronized Client nextClient() {
        return new Client("job-" + ++begun, random.split(), instances, queues, clock);
    }
}
