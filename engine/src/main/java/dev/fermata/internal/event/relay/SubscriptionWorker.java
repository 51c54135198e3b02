package dev.fermata.internal.event.relay;

import com.google.common.collect.Comparators;
import dev.fermata.event.Event;
import dev.fermata.internal.addon.shared.PostponedException;
import dev.fermata.internal.api.view.EventView;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.background.lease.Handler;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.OutboxStore.Delivery;
import dev.fermata.internal.store.OutboxStore.DeliveryResult;
import dev.fermata.internal.text.Text;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers one subscription's events, each execution's in order. */
final class SubscriptionWorker implements Handler<Delivery> {
    private static final Logger LOG = LoggerFactory.getLogger(SubscriptionWorker.class);
    private static final int THREADS = 8;
    private static final int PREFETCH = 120;
    private static final Duration SLOW_AFTER = Duration.ofSeconds(10);

    private final Subscription subscription;

    private final Duration slowAfter;
    final LeasedQueue<Delivery, DeliveryResult> queue;

    SubscriptionWorker(
            Subscription subscription, OutboxStore outbox, EngineSettings engineSettings, JobHealth jobHealth) {
        this.subscription = subscription;

        this.slowAfter = Comparators.min(engineSettings.lease(), SLOW_AFTER);
        LeasedQueue.Options options = new LeasedQueue.Options(
                "subscription " + subscription.name(),
                null,
                engineSettings.lease(),
                Comparators.min(engineSettings.pollInterval(), slowAfter));
        this.queue = new LeasedQueue<>(options, outbox.leases(subscription.name()), jobHealth);
        queue.addHandler(this);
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
}
