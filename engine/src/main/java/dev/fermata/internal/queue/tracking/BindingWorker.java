package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.background.lease.Handler;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.TrackingStore.Claimed;
import java.util.List;

/** Handles one binding's messages, on threads of its own. */
final class BindingWorker implements Handler<Claimed> {
    /** Carries out a binding's action. */
    interface Runner {
        int batchSize();

        /** Reports an outcome for each of the messages. */
        void run(List<Claimed> messages);
    }

    private final BindingDefinition binding;
    private final Runner runner;
    private final Backpressure backpressure;

    BindingWorker(BindingDefinition binding, Runner runner) {
        this.binding = binding;
        this.runner = runner;
        this.backpressure = new Backpressure(binding);
    }

    BindingDefinition binding() {
        return binding;
    }

    Backpressure backpressure() {
        return backpressure;
    }

    @Override
    public Concurrency concurrency() {
        return Concurrency.fixed("message", binding.concurrency(), runner.batchSize());
    }

    @Override
    public boolean accepts(Claimed message) {
        return binding.source().includes(message.source());
    }

    @Override
    public void handle(List<Claimed> messages) {
        runner.run(messages);
    }
}
