package dev.fermata.internal.background.lease;

/** A unit of work that this instance has claimed. */
public interface LeasedItem {
    /**
     * Items with equal keys never run at the same time on one instance. If a claim returns an item whose key is still
     * held, as it may after an outage, that only {@linkplain LeaseStore#underNewLease replaces the lease}.
     */
    Object key();

    String tenant();

    /** At most how much memory the item takes while it is held, if that can be much. */
    default long bytes() {
        return 0;
    }

    /** Whether the item must not share a batch with others. */
    default boolean runsAlone() {
        return false;
    }
}
