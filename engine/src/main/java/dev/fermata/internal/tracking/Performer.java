package dev.fermata.internal.tracking;

import dev.fermata.internal.store.TrackingStore;
import java.util.List;

/** Carries out a binding's action. */
interface Performer {
    /** Refuses, at the node's start, an action that could never succeed. */
    default void check() {}

    /** How many messages one thread should be given at once. */
    int batchSize();

    /** Tells the {@link Ledger} what became of each of the messages, whatever happens. */
    void perform(List<TrackingStore.Claimed> messages);

    /** From now on a failure may come from the node's shutdown, and is not the message's fault. */
    void expectInterrupts();
}
