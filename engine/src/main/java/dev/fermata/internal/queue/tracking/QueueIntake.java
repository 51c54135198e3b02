package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.store.Storage;
import dev.fermata.queue.SourceActivity;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Moves the messages of this instance's bindings from their queues into the tracking table. */
@Singleton
public final class QueueIntake implements Service {
    private final MessageDispatcher dispatcher;
    private final List<Pollers> queues = new ArrayList<>();

    @Inject
    QueueIntake(MessageDispatcher dispatcher, Storage storage, JobHealth jobHealth) {
        this.dispatcher = dispatcher;
        for (BindingWorker worker : dispatcher.workers()) {
            if (worker.binding().queue().pollers() == 0) {
                continue;
            }
            MessageRecorder recorder = new MessageRecorder(worker.binding(), storage, added -> {
                worker.backpressure().addToBacklog(added);
                dispatcher.wake();
            });
            queues.add(new Pollers(worker.binding(), worker.backpressure(), recorder, jobHealth));
        }
    }

    @Override
    public void start() {
        queues.forEach(Pollers::start);
    }

    @Override
    public void stop() {
        dispatcher.workers().forEach(worker -> worker.backpressure().close());
        queues.forEach(Pollers::stop);
    }

    /** Wakes the dispatcher for messages that became due without being received, as by a replay. */
    public void messagesAreDue() {
        dispatcher.wake();
    }

    public List<SourceActivity> activity(String tenant) {
        return queues.stream()
                .filter(pollers -> pollers.binding().source().tenant().equals(tenant))
                .map(Pollers::activity)
                .toList();
    }
}
