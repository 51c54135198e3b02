package dev.fermata.postgres;

import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSender;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A queue that keeps what it is sent, and fails when the test says so. */
final class ScriptedDestination implements QueueDestination {
    /** The size that is known without asking the queue. */
    static final int LONGEST_BODY = 2_000;

    final List<OutgoingMessage> attempted = new CopyOnWriteArrayList<>();
    final List<OutgoingMessage> sent = new CopyOnWriteArrayList<>();
    volatile Consumer<OutgoingMessage> beforeSend = message -> {};
    volatile boolean ordersGroups = true;

    List<String> bodies() {
        return sent.stream().map(OutgoingMessage::body).toList();
    }

    @Override
    public String name() {
        return "test:results";
    }

    @Override
    public void check(OutgoingMessage message) {
        if (message.body().length() > LONGEST_BODY) {
            throw new MessageRefusedException("The message is too large for test:results.");
        }
    }

    @Override
    public boolean ordersGroups() {
        return ordersGroups;
    }

    @Override
    public QueueSender open() {
        return new QueueSender() {
            @Override
            public void send(OutgoingMessage message) {
                attempted.add(message);
                check(message);
                beforeSend.accept(message);
                sent.add(message);
            }

            @Override
            public void close() {}
        };
    }
}
