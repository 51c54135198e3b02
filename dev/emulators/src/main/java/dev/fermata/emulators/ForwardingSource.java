package dev.fermata.emulators;

import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.List;

/** A real source, for a subclass to watch or disturb between the stages. */
public abstract class ForwardingSource implements QueueSource {
    private final QueueSource real;

    protected ForwardingSource(QueueSource real) {
        this.real = real;
    }

    protected List<ReceivedMessage> receive(QueueReceiver receiver) {
        return receiver.receive();
    }

    protected List<AcknowledgeFailure> acknowledge(QueueReceiver receiver, List<ReceivedMessage> messages) {
        return receiver.acknowledge(messages);
    }

    protected void close(QueueReceiver receiver) {
        receiver.close();
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public int pollers() {
        return real.pollers();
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
    public final QueueReceiver open() {
        QueueReceiver receiver = real.open();
        return new QueueReceiver() {
            @Override
            public List<ReceivedMessage> receive() {
                return ForwardingSource.this.receive(receiver);
            }

            @Override
            public Duration idlePause(int emptyReceives) {
                return receiver.idlePause(emptyReceives);
            }

            @Override
            public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
                return ForwardingSource.this.acknowledge(receiver, messages);
            }

            @Override
            public void close() {
                ForwardingSource.this.close(receiver);
            }
        };
    }
}
