package dev.fermata.queuetests;

import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** A real source, with places for a test to step in between the stages. */
class HookedSource implements QueueSource {
    private final QueueSource real;

    HookedSource(QueueSource real) {
        this.real = real;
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
    public String name() {
        return real.name();
    }

    @Override
    public int pollers() {
        return 1;
    }

    @Override
    public Duration redeliveryWindow() {
        return real.redeliveryWindow();
    }

    @Override
    public Decoded decode(String rawBody) {
        return real.decode(rawBody);
    }

    @Override
    public QueueReceiver open() {
        QueueReceiver receiver = real.open();
        return new QueueReceiver() {
            @Override
            public List<ReceivedMessage> receive() {
                List<ReceivedMessage> batch = receiver.receive();
                return batch.isEmpty() ? batch : afterReceive(batch);
            }

            @Override
            public Duration idlePause(int emptyReceives) {
                return receiver.idlePause(emptyReceives);
            }

            @Override
            public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
                beforeDelete();
                return receiver.acknowledge(messages);
            }

            @Override
            public void close() {
                receiver.close();
            }
        };
    }
}
