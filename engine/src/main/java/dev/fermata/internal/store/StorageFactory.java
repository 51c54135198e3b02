package dev.fermata.internal.store;

import dev.fermata.Store;

/** What a {@link Store} handle really is. */
public interface StorageFactory {
    /** Connects, and brings the schema up to date or checks it. */
    Storage open();
}
