package dev.fermata.testkit;

import dev.fermata.internal.text.Checks;
import dev.fermata.json.Json;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/**
 * An in-memory queue for tests. Its source yields what the test {@linkplain FermataTestKit#deliver delivers}, and
 * its destination keeps what the engine sends. Make a new one for each test. Thread-safe.
 */
public final class TestQueue {
    private final MemorySource source;
    private final QueueDestination destination = new Destination();
    private final List<String> sent = new CopyOnWriteArrayList<>();

    private TestQueue(String name) {
        this.source = new MemorySource(Checks.key("The queue's name", name));
    }

    public static TestQueue named(String name) {
        return new TestQueue(name);
    }

    /** For a binding. */
    public QueueSource source() {
        return source;
    }

    /** For a send node or a forward. It takes any message. */
    public QueueDestination destination() {
        return destination;
    }

    /** The bodies that the engine has sent so far, oldest first. */
    public List<String> sent() {
        return List.copyOf(sent);
    }

    /** Like {@link #sent()}, with each body read as JSON. */
    public <T> List<T> sent(Class<T> type) {
        return sent.stream().map(body -> Json.parse(body).as(type)).toList();
    }

    @Override
    public String toString() {
        return source.name();
    }

    CountDownLatch offer(String body) {
        return source.offer(body);
    }

    private final class Destination implements QueueDestination, QueueSender {
        @Override
        public String name() {
            return source.name();
        }

        @Override
        public void check(OutgoingMessage message) {}

        @Override
        public QueueSender open() {
            return this;
        }

        @Override
        public void send(OutgoingMessage message) {
            sent.add(message.body());
        }

        @Override
        public void close() {}
    }
}
