package dev.fermata.internal.event.relay;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.fermata.error.FermataException;
import dev.fermata.event.Event;
import dev.fermata.internal.api.view.EventView;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.OutboxStore.Delivery;
import dev.fermata.internal.store.OutboxStore.Receipt;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Leases one subscription's events, delivers each execution's in order, and settles them in batches. */
final class SubscriptionWorker implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(SubscriptionWorker.class);
    private static final int PARCELS_IN_FLIGHT = 128;
    private static final Duration SLOW_AFTER = Duration.ofSeconds(10);
    private static final Duration WHEN_LOCKED = Duration.ofMillis(100);

    private final Subscription subscription;
    private final OutboxStore outbox;
    private final Duration lease;
    private final Duration betweenRenewals;
    private final Duration slowAfter;
    private final PollingLoop loop;
    private final DeliveryThreads threads;
    private final Map<UUID, Delivery> inFlight = new ConcurrentHashMap<>();
    private final Queue<Receipt> receipts = new ConcurrentLinkedQueue<>();
    private Set<UUID> knownStuck = Set.of();
    private long renewedAt = System.nanoTime();
    private volatile boolean stopping;

    SubscriptionWorker(Subscription subscription, OutboxStore outbox, Settings settings, JobHealth jobHealth) {
        this.subscription = subscription;
        this.outbox = outbox;
        this.lease = settings.lease();
        this.betweenRenewals = lease.dividedBy(4);
        this.slowAfter = Comparators.min(lease, SLOW_AFTER);
        this.threads = new DeliveryThreads(slowAfter, System::nanoTime, this::deliverAndReport);
        Duration interval = Comparators.min(settings.pollInterval(), Comparators.min(betweenRenewals, slowAfter));
        this.loop = new PollingLoop(jobOf(subscription.name()), interval, jobHealth, this::round);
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
        threads.stop();
        loop.stop();
        try {
            settle();
            outbox.settle(
                    subscription.name(),
                    inFlight.values().stream()
                            .map(delivery -> Receipt.handedBack(delivery, Duration.ZERO))
                            .toList());
        } catch (FermataException e) {
            LOG.warn("Some events for {} will be delivered again when their leases end.", subscription.name(), e);
        }
    }

    private void round() {
        threads.startQueued();
        threads.removeRefused().forEach(delivery -> receipts.add(Receipt.handedBack(delivery, slowAfter)));
        settle();
        if (System.nanoTime() - renewedAt > betweenRenewals.toNanos()) {
            outbox.renew(subscription.name(), List.copyOf(inFlight.values()), lease);
            renewedAt = System.nanoTime();
        }
        reportStuck();
        if (!stopping) {
            leaseMore();
        }
    }

    /** Slow deliveries have a limit of their own, and leave their room to others. */
    private void leaseMore() {
        List<Delivery> slow = threads.runningFor(slowAfter);
        int room = PARCELS_IN_FLIGHT - inFlight.size() + slow.size();
        long bytes = Limits.BATCH_BYTES - bytesOf(inFlight.values()) + bytesOf(slow);
        if (room > 0 && bytes > 0 && slow.size() < DeliveryThreads.MOST_SLOW) {
            for (Delivery delivery : outbox.lease(subscription.name(), Ids.next(), room, bytes, lease)) {
                // After an outage this node may lease again what it is still delivering. A second delivery would break
                // order.
                if (inFlight.put(delivery.origin().id(), delivery) == null) {
                    threads.add(delivery);
                }
            }
            threads.startQueued();
        }
    }

    private static long bytesOf(Collection<Delivery> parcels) {
        return parcels.stream().mapToLong(Delivery::bytes).sum();
    }

    /** The outbox is where every node's console, metrics and health look for what fails. */
    private void reportStuck() {
        Duration stuckAfter = slowAfter.multipliedBy(3);
        List<Delivery> stuck = threads.runningFor(stuckAfter).stream()
                .map(this::underLatestLease)
                .toList();
        List<Delivery> news = stuck.stream()
                .filter(delivery -> !knownStuck.contains(delivery.origin().id()))
                .toList();
        String error = "The listener has not returned for over " + stuckAfter.toSeconds() + " seconds.";
        outbox.markStuck(subscription.name(), news, error);
        news.forEach(delivery -> LOG.warn(
                "Listener {} has not returned from an event of execution {} for {}. That execution's later events wait.",
                subscription.name(),
                delivery.origin().id(),
                stuckAfter));
        knownStuck = stuck.stream().map(delivery -> delivery.origin().id()).collect(toSet());
    }

    private void deliverAndReport(Delivery delivery) {
        Receipt receipt = Receipt.handedBack(delivery, slowAfter);
        try {
            receipt = deliver(delivery);
        } finally {
            receipts.add(receipt);
            loop.wake();
        }
    }

    /** Gives the rest back after a while, so that only a single slow call makes a delivery slow. */
    private Receipt deliver(Delivery delivery) {
        long yieldAt = System.nanoTime() + slowAfter.toNanos() / 10;
        int delivered = 0;
        for (EventRow row : delivery.events()) {
            if (stopping || (delivered > 0 && System.nanoTime() - yieldAt > 0)) {
                break;
            }
            int failures = delivered == 0 ? delivery.failures() : 0;
            Event event = new EventView(delivery.origin(), row);
            LogFields fields = LogFields.of(delivery.origin(), row.node());
            try (ThreadContext ignored = ThreadContext.save()) {
                subscription.listener().on(event);
                delivered = row.seq();
            } catch (PostponedException postponed) {
                // An event that has failed returns after the others, or it could cause the next pause before they pass.
                Duration delay = postponed.delay().plus(failures == 0 ? Duration.ZERO : pauseAfter(failures - 1));
                return new Receipt(delivery, delivered, postponed.getMessage(), false, delay);
            } catch (Throwable thrown) {
                Duration delay = pauseAfter(failures);
                LOG.warn(
                        "Listener {} failed on {}, and gets it again in {}.",
                        subscription.name(),
                        event,
                        delay,
                        thrown);
                return new Receipt(delivery, delivered, Text.describe(thrown), true, delay);
            } finally {
                fields.close();
            }
        }
        return new Receipt(delivery, delivered, null, false, Duration.ZERO);
    }

    /** A long pause is up to a fifth shorter, so that all that failed in a receiver's outage does not return at once. */
    static Duration pauseAfter(int failures) {
        Duration pause = Backoff.FOR_ITEMS.after(failures);
        return pause.toMinutes() == 0
                ? pause
                : pause.minusMillis(ThreadLocalRandom.current().nextLong(pause.toMillis() / 5));
    }

    private void settle() {
        List<Receipt> batch = List.copyOf(receipts);
        Set<UUID> locked = outbox.settle(
                subscription.name(),
                batch.stream()
                        .map(each -> each.of(underLatestLease(each.parcel())))
                        .toList());
        for (Receipt receipt : batch) {
            receipts.remove();
            UUID execution = receipt.parcel().origin().id();
            if (locked.contains(execution)) {
                receipts.add(receipt);
                loop.wakeIn(WHEN_LOCKED);
            } else {
                inFlight.remove(execution);
            }
        }
    }

    /** The parcel may have been leased again during its delivery, and only the new token can settle it. */
    private Delivery underLatestLease(Delivery delivery) {
        return inFlight.getOrDefault(delivery.origin().id(), delivery);
    }
}
