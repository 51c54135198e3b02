package dev.fermata.internal.event.relay;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.fermata.event.Event;
import dev.fermata.internal.api.view.EventView;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.background.lease.Handler;
import dev.fermata.internal.background.lease.LeaseStore;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.OutboxStore.Delivery;
import dev.fermata.internal.store.OutboxStore.DeliveryResult;
import dev.fermata.internal.text.Text;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers one subscription's events, each execution's in order. */
final class SubscriptionWorker implements Service, LeaseStore<Delivery, DeliveryResult>, Handler<Delivery> {
    private static final Logger LOG = LoggerFactory.getLogger(SubscriptionWorker.class);
    private static final int THREADS = 8;
    private static final int PREFETCH = 120;
    private static final Duration SLOW_AFTER = Duration.ofSeconds(10);

    private final Subscription subscription;
    private final OutboxStore outbox;
    private final Duration slowAfter;
    private final LeasedQueue<Delivery, DeliveryResult> queue;
    private Set<Object> knownStuck = Set.of();

    SubscriptionWorker(Subscription subscription, OutboxStore outbox, Settings settings, JobHealth jobHealth) {
        this.subscription = subscription;
        this.outbox = outbox;
        this.slowAfter = Comparators.min(settings.lease(), SLOW_AFTER);
        LeasedQueue.Options options = new LeasedQueue.Options(
                "subscription " + subscription.name(),
                null,
                settings.lease(),
                Comparators.min(settings.pollInterval(), slowAfter));
        this.queue = new LeasedQueue<>(options, this, jobHealth);
        queue.addHandler(this);
    }

    void wake() {
        queue.wake();
    }

    void expectSoon() {
        queue.expectSoon();
    }

    @Override
    public void start() {
        queue.start();
    }

    @Override
    public void stop() {
        queue.stop(Threads.PATIENCE, Duration.ZERO);
    }

    @Override
    public List<Delivery> claim(ClaimRequest request) {
        markStuckDeliveries();
        int limit = request.limit(this);
        return limit > 0 && request.bytes() > 0
                ? outbox.lease(subscription.name(), request.token(), limit, request.bytes(), request.lease())
                : List.of();
    }

    @Override
    public void renew(List<Delivery> deliveries, Duration lease) {
        outbox.renew(subscription.name(), deliveries, lease);
    }

    @Override
    public Set<UUID> settle(List<DeliveryResult> results) {
        return outbox.settle(
                subscription.name(),
                results.stream()
                        .map(result -> result.withItem(queue.latest(result.item())))
                        .toList());
    }

    @Override
    public DeliveryResult handBack(Delivery delivery, Duration retryIn) {
        return new DeliveryResult(delivery, 0, null, false, retryIn);
    }

    @Override
    public Concurrency concurrency() {
        return new Concurrency("listener", THREADS, 1, PREFETCH, slowAfter);
    }

    @Override
    public void handle(List<Delivery> batch) {
        batch.forEach(delivery -> queue.report(deliver(delivery)));
    }

    /** Stops early after a while, so that a delivery counts as slow only if a single call of the listener is. */
    private DeliveryResult deliver(Delivery delivery) {
        long yieldAt = System.nanoTime() + slowAfter.toNanos() / 10;
        int delivered = 0;
        for (EventRow row : delivery.events()) {
            if (queue.isStopping() || (delivered > 0 && System.nanoTime() - yieldAt > 0)) {
                break;
            }
            int failures = delivered == 0 ? delivery.failures() : 0;
            Event event = new EventView(delivery.origin(), row);
            LogFields fields = LogFields.of(delivery.origin(), row.node());
            try (ThreadContext ignored = ThreadContext.save()) {
                subscription.listener().on(event);
                delivered = row.seq();
            } catch (PostponedException postponed) {
                // An event that has failed before returns later than the others. If it came first and failed again, the
                // listener would postpone them again.
                Duration extra = failures == 0 ? Duration.ZERO : LeasedQueue.retryDelay(failures - 1);
                return new DeliveryResult(
                        delivery,
                        delivered,
                        postponed.getMessage(),
                        false,
                        postponed.delay().plus(extra));
            } catch (Throwable thrown) {
                Duration delay = LeasedQueue.retryDelay(failures);
                LOG.warn(
                        "Listener {} failed on {}, and gets it again in {}.",
                        subscription.name(),
                        event,
                        delay,
                        thrown);
                return new DeliveryResult(delivery, delivered, Text.describe(thrown), true, delay);
            } finally {
                fields.close();
            }
        }
        return new DeliveryResult(delivery, delivered, null, false, Duration.ZERO);
    }

    /** Records hung calls in the outbox, which is where every instance's console, metrics and health find failures. */
    private void markStuckDeliveries() {
        Duration stuckAfter = slowAfter.multipliedBy(3);
        List<Delivery> stuck = queue.runningFor(stuckAfter);
        List<Delivery> newlyStuck = stuck.stream()
                .filter(delivery -> !knownStuck.contains(delivery.key()))
                .toList();
        String error = "The listener has not returned for over " + stuckAfter.toSeconds() + " seconds.";
        outbox.markStuck(subscription.name(), newlyStuck, error);
        newlyStuck.forEach(delivery -> LOG.warn(
                "Listener {} has not returned from an event of execution {} for {}. That execution's later events wait.",
                subscription.name(),
                delivery.origin().id(),
                stuckAfter));
        knownStuck = stuck.stream().map(Delivery::key).collect(toSet());
    }
}
