package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.OutboundMessage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Subscriptions and their undelivered events. */
public interface OutboxStore {
    /**
     * One execution's earliest undelivered events for one subscription, in order.
     *
     * @param failures how often the first of them has failed
     * @param bytes at most how much they and their letters take
     */
    record Delivery(UUID token, Origin origin, List<EventRow> events, int failures, long bytes) {}

    /**
     * What became of a parcel.
     *
     * @param lastDelivered the {@code seq} of the last event that the listener took, or 0
     * @param error why it did not take the next one; null if it was not asked to
     * @param failed whether that counts as a failure of the event
     */
    record Receipt(
            Delivery parcel, int lastDelivered, @Nullable String error, boolean failed, Duration retryIn) {
        public static Receipt handedBack(Delivery delivery, Duration retryIn) {
            return new Receipt(delivery, 0, null, false, retryIn);
        }

        public Receipt of(Delivery other) {
            return new Receipt(other, lastDelivered, error, failed, retryIn);
        }
    }

    /**
     * A subscription that has failed to take events.
     *
     * @param executions how many have an event that is held up, counted up to {@link #MOST_COUNTED}
     * @param error that of the latest attempt
     */
    record FailingSubscription(String subscription, int executions, String error) {
        public static final int MOST_COUNTED = 1_000;
    }

    /** Makes or updates a subscription. No types means all. */
    void subscribe(String name, Set<String> types);

    boolean unsubscribe(String name);

    /** Deletes the events of transactions that were still open when their subscription ended. */
    void deleteUnsubscribed();

    /** Leases no more parcels than the limit, which together pass {@code bytes} by at most one event. */
    List<Delivery> lease(String subscription, UUID token, int limit, long bytes, Duration lease);

    /** Empty if it has been delivered meanwhile. */
    Optional<OutboundMessage> letter(String subscription, UUID executionId, int seq);

    void renew(String subscription, Collection<Delivery> parcels, Duration lease);

    /** Makes parcels that are still being delivered show as failing, with an error that holds no user's data. */
    void markStuck(String subscription, Collection<Delivery> parcels, String error);

    /**
     * Deletes what was delivered, and ends the leases. A receipt whose lease has passed to someone else is ignored.
     *
     * @return the executions whose events were locked, and must be settled again
     */
    Set<UUID> settle(String subscription, List<Receipt> receipts);

    /** The subscriptions that fail on this tenant's events, by name. */
    List<FailingSubscription> failing(String tenant);

    /** The names, in order, of subscriptions with an event that fails at such an age, or has been due for so long. */
    List<String> behind(Duration failingFor, Duration dueFor, int limit);
}
