package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.store.TrackingStore;
import java.util.List;

/** Carries out a binding's action. */
interface ActionRunner {
    /** How many messages one thread should be given at once. */
    int batchSize();

    /** Tells the {@link LeasedMessages} what became of each of the messages, whatever happens. */
    void perform(List<TrackingStore.Claimed> messages);
}
