package dev.fermata.internal.background.lease;

import java.time.Duration;

/** How the handling of an item ended. Writing it to the store ends the item's lease. */
public interface ItemOutcome<T extends LeasedItem> {
    T item();

    /** How long it is until the item is due again; zero if it is finished or due at once. */
    Duration retryIn();
}
