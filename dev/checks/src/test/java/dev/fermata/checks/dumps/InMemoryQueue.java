package dev.fermata.checks.dumps;

import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** A queue in memory. */
final class InMemoryQueue {
    final BlockingQueue<ReceivedMessage> incoming = new LinkedBlockingQueue<>();

    QueueSource source() {
        return new QueueSource() {
            @Override
            public String name() {
                return "memory:in";
            }

            @Override
            public int pollers() {
                return 1;
            }

            @Override
            public Duration redeliveryWindow() {
                return Duration.ofDays(4);
            }

            @Override
            public Decoded decode(String rawBody) {
                return Decoded.of(rawBody);
            }

            @Override
            public QueueReceiver open() {
                return new Receiver();
            }
        };
    }

    static QueueDestination destination(Consumer<OutgoingMessage> onSend) {
        return new QueueDestination() {
            @Override
            public String name() {
                return "memory:out";
            }

            @Override
            public void check(OutgoingMessage message) {}

            @Override
            public QueueSender open() {
                return new QueueSender() {
                    @Override
                    public void send(OutgoingMessage message) {
                        onSend.accept(message);
                    }

                    @Override
                    public void close() {}
                };
            }
        };
    }

    private final class Receiver implements QueueReceiver {
        @Override
        public List<ReceivedMessage> receive() {
            List<ReceivedMessage> batch = new ArrayList<>();
            incoming.drainTo(batch);
            return batch;
        }

        @Override
        public Duration idlePause(int emptyReceives) {
            return Duration.ofMillis(20);
        }

        @Override
        public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
            return List.of();
        }

        @Override
        public void close() {}
    }
}
