package dev.fermata.internal.tracking;

import static java.time.Duration.ofMinutes;

import dev.fermata.internal.background.Loop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.binding.Bound;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/** Deletes the messages whose retention has passed. Every node that has a binding does it, for all of them. */
@Singleton
public final class Purge implements Service {
    private static final Duration INTERVAL = ofMinutes(10);
    private static final int BATCH = 1_000;

    private final TrackingStore store;
    private final boolean needed;
    private final Loop loop;

    @Inject
    Purge(List<Bound> bindings, Storage storage, Vitals vitals) {
        this.store = storage.tracking();
        this.needed = !bindings.isEmpty();
        this.loop = new Loop("message purge", INTERVAL, vitals, this::purgeBatch);
    }

    @Override
    public void start() {
        if (needed) {
            loop.start();
        }
    }

    @Override
    public void stop() {
        loop.stop();
    }

    public void purgeBatch() {
        if (store.purge(BATCH) == BATCH) {
            loop.wake();
        }
    }
}
