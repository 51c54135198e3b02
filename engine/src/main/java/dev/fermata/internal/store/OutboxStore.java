package dev.fermata.internal.store;

import dev.fermata.internal.transition.EventRow;
import dev.fermata.internal.transition.Letter;
import dev.fermata.internal.transition.Origin;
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
     */
    record Parcel(UUID token, Origin origin, List<EventRow> events, int failures) {}

    /**
     * What became of a parcel.
     *
     * @param delivered how many of its events the listener took
     * @param error why it did not take the next one; null if that was not tried
     */
    record Receipt(Parcel parcel, int delivered, @Nullable String error, Duration retryIn) {}

    /**
     * A subscription that has failed to take events.
     *
     * @param executions how many have an event that is held up, counted up to {@link #MOST_COUNTED}
     * @param error that of the latest attempt
     */
    record Failing(String subscription, int executions, String error) {
        public static final int MOST_COUNTED = 1_000;
    }

    /** Makes or updates a subscription. No types means all. */
    void subscribe(String name, Set<String> types);

    boolean unsubscribe(String name);

    List<Parcel> lease(String subscription, UUID token, int limit, Duration lease);

    /** Empty if it has been delivered meanwhile. */
    Optional<Letter> letter(String subscription, UUID executionId, int seq);

    void renew(String subscription, Collection<Parcel> parcels, Duration lease);

    /** Deletes what was delivered, and ends the leases. */
    void settle(String subscription, List<Receipt> receipts);

    /** The subscriptions that fail on this tenant's events, by name. */
    List<Failing> failing(String tenant);
}
