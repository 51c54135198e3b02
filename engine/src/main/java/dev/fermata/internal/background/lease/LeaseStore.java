package dev.fermata.internal.background.lease;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The store calls of one {@link LeasedQueue}. If one throws, the queue shows that in health and tries again. */
public interface LeaseStore<T extends LeasedItem, O extends ItemOutcome<T>> {
    /** Leases items that are due, within the request's limits. Called on every poll, even if there is no room. */
    List<T> claim(ClaimRequest request);

    /** Releases whatever these claims leased. They threw, but may have committed. By default such leases expire. */
    default void undoClaims(Set<UUID> tokens) {}

    void renew(List<T> items, Duration lease);

    /**
     * Writes the outcomes, and ignores those whose lease has passed to someone else. Must be safe to repeat.
     *
     * @return the keys of items that were locked, whose outcomes are offered again soon
     */
    Set<?> settle(List<O> outcomes);

    /** The outcome that releases an item without counting a failure. */
    O handBack(T item, Duration retryIn);

    /** The outcome for an item that was claimed again while it ran. Needed only if two claims can have the same key. */
    default O underNewLease(O outcome, T claimedAgain) {
        return outcome;
    }

    /** Records that a handler has hung on these items, where other instances can see it. Called once for each item. */
    default void markStuck(List<T> items, Duration stuckFor) {}

    /** Called after each poll that succeeded or met an outage. */
    default void onPolled(boolean databaseAvailable) {}
}
