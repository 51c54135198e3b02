package dev.fermata.internal.tracking;

import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.store.Storage;
import dev.fermata.queue.SourceActivity;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Moves the messages of this node's bindings from their queues into the tracking table. */
@Singleton
public final class Intake implements Service {
    private final Dispatcher dispatcher;
    private final List<Pollers> queues = new ArrayList<>();

    @Inject
    Intake(Dispatcher dispatcher, Storage storage, Vitals vitals) {
        this.dispatcher = dispatcher;
        for (Lane lane : dispatcher.lanes()) {
            if (lane.binding().queue().pollers() == 0) {
                continue;
            }
            Recorder recorder = new Recorder(lane.binding(), storage, added -> {
                lane.valve().backlogChangedBy(added);
                dispatcher.wake();
            });
            queues.add(new Pollers(lane.binding(), lane.valve(), recorder, vitals));
        }
    }

    @Override
    public void start() {
        queues.forEach(Pollers::start);
    }

    @Override
    public void stop() {
        dispatcher.lanes().forEach(lane -> lane.valve().close());
        queues.forEach(Pollers::stop);
    }

    /** Says that messages have fallen due by some other way than a queue. */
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
