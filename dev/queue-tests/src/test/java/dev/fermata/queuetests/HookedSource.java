package dev.fermata.queuetests;

import dev.fermata.emulators.ForwardingSource;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** A real source, with places for a test to step in between the stages. */
class HookedSource extends ForwardingSource {
    HookedSource(QueueSource real) {
        super(real);
    }

    static QueueSource onFirstBatch(QueueSource real, UnaryOperator<List<ReceivedMessage>> hook) {
        AtomicBoolean first = new AtomicBoolean(true);
        return new HookedSource(real) {
            @Override
            List<ReceivedMessage> afterReceive(List<ReceivedMessage> batch) {
                return first.getAndSet(false) ? hook.apply(batch) : batch;
            }
        };
    }

    List<ReceivedMessage> afterReceive(List<ReceivedMessage> batch) {
        return batch;
    }

    void beforeDelete() {}

    @Override
    public int pollers() {
        return 1;
    }

    @Override
    protected List<ReceivedMessage> receive(QueueReceiver receiver) {
        List<ReceivedMessage> batch = receiver.receive();
        return batch.isEmpty() ? batch : afterReceive(batch);
    }

    @Override
    protected List<AcknowledgeFailure> acknowledge(QueueReceiver receiver, List<ReceivedMessage> messages) {
        beforeDelete();
        return receiver.acknowledge(messages);
    }
}
