package dev.fermata.testkit;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;

/** The receiving end of a {@link TestQueue}. It delivers each message once, and signals when it has been deleted. */
final class MemorySource implements QueueSource {
    private final String name;
    private final List<ReceivedMessage> waiting = new ArrayList<>();
    private final Map<String, CountDownLatch> deletes = new HashMap<>();
    private int receivers;

    MemorySource(String name) {
        this.name = name;
    }

    /** The latch opens when the engine deletes the message. */
    synchronized CountDownLatch offer(String body) {
        if (receivers == 0) {
            throw new InvalidInputException("The engine has no binding from the queue " + Text.quote(name)
                    + ". Bind its source() where the kit is made.");
        }
        String id = UUID.randomUUID().toString();
        CountDownLatch deleted = new CountDownLatch(1);
        deletes.put(id, deleted);
        waiting.add(ReceivedMessage.of(id, body, id));
        notifyAll();
        return deleted;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int pollers() {
        return 1;
    }

    @Override
    public Duration redeliveryWindow() {
        return Duration.ZERO;
    }

    @Override
    public synchronized QueueReceiver open() {
        receivers++;
        return new Receiver();
    }

    @Override
    public Decoded decode(String rawBody) {
        return Decoded.of(rawBody);
    }

    private synchronized List<ReceivedMessage> take(Receiver receiver) {
        try {
            while (waiting.isEmpty() && !receiver.closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<ReceivedMessage> batch = receiver.closed ? List.of() : List.copyOf(waiting);
        waiting.removeAll(batch);
        return batch;
    }

    private synchronized void delete(ReceivedMessage message) {
        CountDownLatch deleted = deletes.remove(message.receipt());
        if (deleted != null) {
            deleted.countDown();
        }
    }

    private synchronized void disconnect(Receiver receiver) {
        if (!receiver.closed) {
            receiver.closed = true;
            receivers--;
            notifyAll();
        }
    }

    private final class Receiver implements QueueReceiver {
        private boolean closed;

        @Override
        public List<ReceivedMessage> receive() {
            return take(this);
        }

        @Override
        public Duration idlePause(int emptyReceives) {
            return Duration.ZERO;
        }

        @Override
        public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
            messages.forEach(MemorySource.this::delete);
            return List.of();
        }

        @Override
        public void close() {
            disconnect(this);
        }
    }
}
