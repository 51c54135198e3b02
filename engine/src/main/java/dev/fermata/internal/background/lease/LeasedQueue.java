package dev.fermata.internal.background.lease;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works off a table that instances share by leases. Each poll writes the outcomes that handlers have reported, renews
 * the leases if that is due, and claims as much as the handlers have room for.
 *
 * <p>An outcome is kept until it is written, so work that ends during an outage is not done again. An idle poll makes
 * one store call, the claim.
 */
public final class LeasedQueue<T extends LeasedItem, O extends ItemOutcome<T>> {
    private static final Logger LOG = LoggerFactory.getLogger(LeasedQueue.class);
    private static final Duration RETRY_LOCKED_IN = Duration.ofMillis(100);
    private static final Duration LONGEST_HAND_BACK = Duration.ofSeconds(10);

    /**
     * How a queue is named and paced.
     *
     * @param job the queue's name in health and in the log
     * @param renewalJob if not null, leases are renewed by a second thread of this name. That is for a store whose
     *     {@code settle} can wait for a lock, since a lease that expired meanwhile would run a handler twice.
     */
    public record Options(String job, @Nullable String renewalJob, Duration lease, Duration pollInterval) {}

    /** An item from its claim until its outcome is written. */
    private final class Lease {
        final T handled;
        final AtomicReference<@Nullable O> outcome = new AtomicReference<>();
        volatile T latest;
        volatile UUID token;
        boolean markedStuck;

        Lease(T item, UUID token) {
            this.handled = item;
            this.latest = item;
            this.token = token;
        }

        @Nullable
        O outcomeUnderLatestLease() {
            O reported = outcome.get();
            return reported == null ? null : store.underNewLease(reported, latest);
        }
    }

    private final Options options;
    private final LeaseStore<T, O> store;
    private final JobHealth jobHealth;
    private final Duration renewalInterval;
    private final Duration pollInterval;
    private final PollingLoop loop;
    private final @Nullable PollingLoop renewalLoop;
    private final Map<Handler<T>, HandlerPool<T>> pools = new LinkedHashMap<>();
    private final Map<Object, Lease> leases = new ConcurrentHashMap<>();
    private final Set<UUID> unansweredClaims = ConcurrentHashMap.newKeySet();
    private long renewAt;
    private long takeOverAt = System.nanoTime();
    private volatile boolean stopping;
    private volatile boolean interrupted;

    public LeasedQueue(Options options, LeaseStore<T, O> store, JobHealth jobHealth) {
        this.options = options;
        this.store = store;
        this.jobHealth = jobHealth;
        this.renewalInterval = options.lease().dividedBy(4);
        this.renewAt = System.nanoTime() + renewalInterval.toNanos();
        this.pollInterval = Comparators.min(options.pollInterval(), renewalInterval);
        this.loop = new PollingLoop(options.job(), pollInterval, jobHealth, this::poll);
        this.renewalLoop = options.renewalJob() == null
                ? null
                : new PollingLoop(options.renewalJob(), renewalInterval, jobHealth, this::renew);
    }

    /**
     * The usual delay before an item's next attempt, given its earlier failures. A delay of a minute or more is up to a
     * fifth shorter, so that the items which failed in a receiver's outage do not all return at once.
     */
    public static Duration retryDelay(int failures) {
        Duration delay = Backoff.FOR_ITEMS.after(failures);
        return delay.toMinutes() == 0
                ? delay
                : delay.minusMillis(ThreadLocalRandom.current().nextLong(delay.toMillis() / 5));
    }

    /** Call it before {@link #start}. */
    public void addHandler(Handler<T> handler) {
        pools.put(
                handler,
                new HandlerPool<>(handler.concurrency(), System::nanoTime, batch -> run(handler, batch), loop::wake));
    }

    public void start() {
        loop.start();
        if (renewalLoop != null) {
            renewalLoop.start();
        }
    }

    /**
     * Claims nothing more, and gives running handlers the grace to finish. Then it interrupts them, waits for the
     * second duration, and hands back every item without an outcome. Polling ends last, since handlers need their
     * leases.
     */
    public void stop(Duration grace, Duration afterInterrupt) {
        stopping = true;
        pools.values().forEach(HandlerPool::shutDown);
        awaitHandlers(grace);
        interrupted = true;
        pools.values().forEach(HandlerPool::interrupt);
        awaitHandlers(afterInterrupt);
        loop.stop();
        if (renewalLoop != null) {
            renewalLoop.stop();
        }
        try {
            leases.values().forEach(lease -> report(store.handBack(lease.latest, Duration.ZERO)));
            settle();
        } catch (FermataException e) {
            LOG.warn("{} could not release its leases. Other instances take over when they expire.", options.job(), e);
        }
        jobHealth.working(options.job());
    }

    public void wake() {
        loop.wake();
    }

    public void wakeIn(Duration delay) {
        loop.wakeIn(delay);
    }

    /** Polls often for a while, for items that someone else is about to commit. */
    public void expectSoon() {
        loop.expectSoon();
    }

    /** Holds the next poll back for this long, whatever wakes the queue. */
    public void delayNextPoll(Duration delay) {
        loop.pauseFor(delay);
    }

    public Duration pollInterval() {
        return pollInterval;
    }

    /** Has the outcome written with the next batch. Only the first for each claim counts. */
    public void report(O outcome) {
        Lease lease = leases.get(outcome.item().key());
        if (lease != null) {
            lease.outcome.compareAndSet(null, outcome);
        }
    }

    /** For a handler that has written the outcome itself, in the transaction of its work. */
    public void reportSettled(O outcome) {
        leases.remove(outcome.item().key());
        if (!outcome.retryIn().isZero()) {
            loop.wakeIn(outcome.retryIn());
        }
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Whether a handler's failure may come from the shutdown, and so is not the item's fault. */
    public boolean isInterrupted() {
        return interrupted;
    }

    private void poll() {
        try {
            for (HandlerPool<T> pool : pools.values()) {
                pool.startQueued();
                pool.removeBlocked().forEach(this::handBackForAWhile);
            }
            settle();
            if (renewalLoop == null && System.nanoTime() - renewAt >= 0) {
                renew();
                renewAt = System.nanoTime() + renewalInterval.toNanos();
            }
            pools.forEach(this::markStuck);
            if (!stopping) {
                claim();
            }
        } catch (UnavailableException outage) {
            // Other instances could not renew either. They get time to do so before their items count as abandoned.
            takeOverAt = System.nanoTime() + renewalInterval.multipliedBy(2).toNanos();
            store.onPolled(false);
            throw outage;
        }
        store.onPolled(true);
    }

    /** Synchronized, because a stop does not wait for ever for the last poll. */
    private synchronized void settle() {
        List<O> outcomes = leases.values().stream()
                .map(Lease::outcomeUnderLatestLease)
                .filter(Objects::nonNull)
                .toList();
        Set<?> locked = outcomes.isEmpty() ? Set.of() : store.settle(outcomes);
        for (O outcome : outcomes) {
            if (locked.contains(outcome.item().key())) {
                loop.wakeIn(RETRY_LOCKED_IN);
            } else {
                reportSettled(outcome);
            }
        }
        if (!unansweredClaims.isEmpty()) {
            store.undoClaims(Set.copyOf(unansweredClaims));
            unansweredClaims.clear();
        }
    }

    private void renew() {
        List<T> items = leases.values().stream().map(lease -> lease.latest).toList();
        if (!items.isEmpty()) {
            store.renew(items, options.lease());
        }
    }

    private void markStuck(Handler<T> handler, HandlerPool<T> pool) {
        Duration slowAfter = handler.concurrency().slowAfter();
        if (slowAfter == null) {
            return;
        }
        Duration stuckAfter = slowAfter.multipliedBy(3);
        List<Lease> stuck = pool.runningFor(stuckAfter).stream()
                .map(item -> leases.get(item.key()))
                .filter(lease -> lease != null && !lease.markedStuck)
                .toList();
        if (!stuck.isEmpty()) {
            store.markStuck(stuck.stream().map(lease -> lease.latest).toList(), stuckAfter);
        }
        for (Lease lease : stuck) {
            lease.markedStuck = true;
            LOG.warn(
                    "The handler of {} has not returned for {}. Later work for {} waits.",
                    options.job(),
                    stuckAfter,
                    lease.latest.key());
        }
    }

    private void claim() {
        ClaimRequest request = new ClaimRequest(
                UUID.randomUUID(),
                options.lease(),
                pools.values().stream().map(HandlerPool::capacity).toList(),
                freeBytes(),
                System.nanoTime() - takeOverAt >= 0,
                leases.values().stream().map(lease -> lease.token).collect(toSet()));
        unansweredClaims.add(request.token());
        List<T> claimed = store.claim(request);
        unansweredClaims.remove(request.token());

        List<T> toRun = new ArrayList<>();
        for (T item : claimed) {
            Lease held = leases.putIfAbsent(item.key(), new Lease(item, request.token()));
            if (held == null) {
                toRun.add(item);
            } else {
                held.latest = item;
                held.token = request.token();
            }
        }
        toRun.stream().collect(groupingBy(this::poolFor)).forEach(HandlerPool::add);
        pools.values().forEach(HandlerPool::startQueued);
    }

    /** Slow items have a limit of their own, and leave their share to others. */
    private long freeBytes() {
        long held = leases.values().stream()
                .mapToLong(lease -> lease.latest.bytes())
                .sum();
        long slow = pools.values().stream()
                .flatMap(pool -> pool.slowItems().stream())
                .mapToLong(LeasedItem::bytes)
                .sum();
        return Limits.BATCH_BYTES - held + slow;
    }

    private HandlerPool<T> poolFor(T item) {
        return pools.entrySet().stream()
                .filter(entry -> entry.getKey().accepts(item))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    private void run(Handler<T> handler, List<T> batch) {
        try {
            handler.handle(batch);
        } catch (Throwable failure) {
            jobHealth.failedOnce(options.job() + " (handling)", failure);
        } finally {
            batch.forEach(this::handBackForAWhile);
        }
    }

    /** Does nothing if the item has an outcome. That may be written already, and its key be held for a newer item. */
    @SuppressWarnings("ReferenceEquality")
    private void handBackForAWhile(T item) {
        Lease lease = leases.get(item.key());
        if (lease != null && lease.handled == item && lease.outcome.get() == null) {
            report(store.handBack(item, Comparators.min(options.lease(), LONGEST_HAND_BACK)));
        }
    }

    private void awaitHandlers(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        pools.values().forEach(pool -> pool.awaitEnd(deadline));
    }
}
