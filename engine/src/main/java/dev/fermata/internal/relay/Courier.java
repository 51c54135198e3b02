package dev.fermata.internal.relay;

import com.google.common.collect.Comparators;
import dev.fermata.error.FermataException;
import dev.fermata.event.Event;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.Loop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.monitor.LogFields;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.EventRow;
import dev.fermata.internal.view.EventView;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Leases one subscription's events, delivers each execution's in order on a pool, and settles them in batches. */
final class Courier implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final int THREADS = 8;
    private static final int PARCELS_IN_FLIGHT = 128;

    private final Subscription subscription;
    private final OutboxStore outbox;
    private final Duration lease;
    private final Duration betweenRenewals;
    private final Loop loop;
    private final ExecutorService deliveries = Threads.freshThreads("listener", THREADS);
    private final Map<UUID, OutboxStore.Parcel> inFlight = new ConcurrentHashMap<>();
    private final Queue<OutboxStore.Receipt> receipts = new ConcurrentLinkedQueue<>();
    private long renewedAt = System.nanoTime();
    private volatile boolean stopping;

    Courier(Subscription subscription, OutboxStore outbox, Settings settings, Vitals vitals) {
        this.subscription = subscription;
        this.outbox = outbox;
        this.lease = settings.lease();
        this.betweenRenewals = lease.dividedBy(4);
        Duration interval = Comparators.min(settings.pollInterval(), betweenRenewals);
        this.loop = new Loop(jobOf(subscription.name()), interval, vitals, this::round);
    }

    static String jobOf(String subscription) {
        return "subscription " + subscription;
    }

    void wake() {
        loop.wake();
    }

    void expectSoon() {
        loop.expectSoon();
    }

    @Override
    public void start() {
        loop.start();
    }

    @Override
    public void stop() {
        stopping = true;
        if (!Threads.awaitEnd(deliveries, Threads.PATIENCE)) {
            deliveries.shutdownNow();
        }
        loop.stop();
        try {
            settle();
            outbox.settle(
                    subscription.name(),
                    inFlight.values().stream().map(Courier::untouched).toList());
        } catch (FermataException e) {
            LOG.warn("Some events for {} will be delivered again when their leases end.", subscription.name(), e);
        }
    }

    private void round() {
        settle();
        if (System.nanoTime() - renewedAt > betweenRenewals.toNanos()) {
            outbox.renew(subscription.name(), List.copyOf(inFlight.values()), lease);
            renewedAt = System.nanoTime();
        }
        int room = PARCELS_IN_FLIGHT - inFlight.size();
        if (room > 0 && !stopping) {
            outbox.lease(subscription.name(), Ids.next(), room, lease).forEach(this::dispatch);
        }
    }

    private void dispatch(OutboxStore.Parcel parcel) {
        // After an outage this node may lease again what it is still delivering. A second delivery would break order.
        if (inFlight.put(parcel.origin().id(), parcel) != null) {
            return;
        }
        try {
            deliveries.execute(() -> {
                receipts.add(deliver(parcel));
                loop.wake();
            });
        } catch (RejectedExecutionException shuttingDown) {
            receipts.add(untouched(parcel));
        }
    }

    private OutboxStore.Receipt deliver(OutboxStore.Parcel parcel) {
        int delivered = 0;
        for (EventRow row : parcel.events()) {
            if (stopping) {
                break;
            }
            Event event = new EventView(parcel.origin(), row);
            LogFields fields = LogFields.of(parcel.origin(), row.node());
            try (ThreadContext ignored = ThreadContext.save()) {
                subscription.listener().on(event);
                delivered++;
            } catch (Throwable thrown) {
                Duration delay = pauseAfter(delivered == 0 ? parcel.failures() : 0);
                LOG.warn(
                        "Listener {} failed on {}, and gets it again in {}.",
                        subscription.name(),
                        event,
                        delay,
                        thrown);
                return new OutboxStore.Receipt(parcel, delivered, Text.describe(thrown), delay);
            } finally {
                fields.close();
            }
        }
        return new OutboxStore.Receipt(parcel, delivered, null, Duration.ZERO);
    }

    /** A long pause is up to a fifth shorter, so that all that failed in a receiver's outage does not return at once. */
    static Duration pauseAfter(int failures) {
        Duration pause = Backoff.FOR_ITEMS.after(failures);
        return pause.toMinutes() == 0
                ? pause
                : pause.minusMillis(ThreadLocalRandom.current().nextLong(pause.toMillis() / 5));
    }

    private void settle() {
        List<OutboxStore.Receipt> batch = List.copyOf(receipts);
        outbox.settle(
                subscription.name(), batch.stream().map(this::underLatestLease).toList());
        for (OutboxStore.Receipt settled : batch) {
            receipts.remove();
            inFlight.remove(settled.parcel().origin().id());
        }
    }

    /** The parcel may have been leased again during its delivery, and only the new token can settle it. */
    private OutboxStore.Receipt underLatestLease(OutboxStore.Receipt receipt) {
        OutboxStore.Parcel parcel = receipt.parcel();
        UUID token = inFlight.getOrDefault(parcel.origin().id(), parcel).token();
        return new OutboxStore.Receipt(
                new OutboxStore.Parcel(token, parcel.origin(), parcel.events(), parcel.failures()),
                receipt.delivered(),
                receipt.error(),
                receipt.retryIn());
    }

    private static OutboxStore.Receipt untouched(OutboxStore.Parcel parcel) {
        return new OutboxStore.Receipt(parcel, 0, null, Duration.ZERO);
    }
}
