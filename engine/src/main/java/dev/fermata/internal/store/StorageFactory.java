package dev.fermata.internal.store;

import dev.fermata.Store;
import java.time.Duration;

/** What a {@link Store} handle really is. */
public interface StorageFactory {
    /**
     * Connects, and brings the schema up to date or checks it.
     *
     * @param lease about how long a transaction of this node may be silent before it loses its locks
     */
    Storage open(Duration lease);
}
