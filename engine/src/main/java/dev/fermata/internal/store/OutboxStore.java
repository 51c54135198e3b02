package dev.fermata.internal.store;

import dev.fermata.internal.addon.shared.FailingSubscription;
import dev.fermata.internal.background.lease.ItemOutcome;
import dev.fermata.internal.background.lease.LeaseStore;
import dev.fermata.internal.background.lease.LeasedItem;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.OutboundMessage;
import java.time.Duration;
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
     * @param bytes an upper bound on the size of the events and their outbound messages
     */
    record Delivery(UUID token, Origin origin, List<EventRow> events, int failures, long bytes) implements LeasedItem {
        /** The execution's id, because two deliveries of one execution at once would break the order. */
        @Override
        public UUID key() {
            return origin.id();
        }

        @Override
        public String tenant() {
            return origin.tenant();
        }
    }

    /**
     * How far a delivery got.
     *
     * @param lastDelivered the {@code seq} of the last event that the listener accepted, or 0
     * @param error why it did not accept the next one; null if it was not called with it
     * @param failed whether that counts as a failure of the event
     */
    record DeliveryResult(
            Delivery item, int lastDelivered, @Nullable String error, boolean failed, Duration retryIn)
            implements ItemOutcome<Delivery> {}

    /** Creates or updates a subscription. An empty set of types means all. */
    void subscribe(String name, Set<String> types);

    boolean unsubscribe(String name);

    /**
     * Deletes the events of transactions that were still open when their subscription ended. Such rows exist because
     * writers do not lock subscriptions.
     */
    void deleteUnsubscribed();

    /** The subscription's deliveries. A claim exceeds the bytes that it may take by at most one event. */
    LeaseStore<Delivery, DeliveryResult> leases(String subscription);

    /** The message that a send node stored with this event. Empty if it has been delivered meanwhile. */
    Optional<OutboundMessage> outboundMessage(String subscription, UUID executionId, int seq);

    /** The subscriptions that fail on this tenant's events, by name. */
    List<FailingSubscription> failing(String tenant);

    /**
     * The sorted names of subscriptions that have a failing event older than {@code failingFor}, or an event that has
     * been due for longer than {@code dueFor}.
     */
    List<String> behind(Duration failingFor, Duration dueFor, int limit);
}
