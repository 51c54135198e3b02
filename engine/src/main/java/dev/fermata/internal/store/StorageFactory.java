package dev.fermata.internal.store;

import dev.fermata.Store;
import java.time.Duration;

/** The internal side of a {@link Store}. */
public interface StorageFactory {
    /**
     * Connects, and brings the schema up to date or checks it.
     *
     * @param lease about how long a transaction of this instance may be idle before it loses its locks
     */
    Storage open(Duration lease);
}
