package dev.fermata.internal.queue.tracking;

import static java.time.Duration.ofMinutes;

import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/** Deletes the messages whose retention has passed. Every instance that has a binding does it, for all of them. */
@Singleton
public final class MessagePurgeJob implements Service {
    private static final Duration INTERVAL = ofMinutes(10);
    private static final int BATCH = 1_000;

    private final TrackingStore store;
    private final boolean needed;
    private final PollingLoop loop;

    @Inject
    MessagePurgeJob(List<BindingDefinition> bindings, Storage storage, JobHealth jobHealth) {
        this.store = storage.tracking();
        this.needed = !bindings.isEmpty();
        this.loop = new PollingLoop("message purge", INTERVAL, jobHealth, this::purgeBatch);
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
