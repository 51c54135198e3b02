package dev.fermata.postgres;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;

import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A queue that delivers exactly the batches that a test gives it, and fails when the test says so. */
final class ScriptedQueue implements QueueSource {
    static final Duration REDELIVERY_WINDOW = ofDays(4);

    /** The receipts of the deliveries that were deleted. */
    final List<String> deleted = new CopyOnWriteArrayList<>();

    /** How many receives have begun. */
    final AtomicInteger receives = new AtomicInteger();

    volatile Predicate<ReceivedMessage> failsToDelete = message -> false;
    volatile Function<String, Decoded> decoder = Decoded::of;

    private final BlockingQueue<Supplier<List<ReceivedMessage>>> script = new LinkedBlockingQueue<>();
    private final String name;
    private final int pollers;

    ScriptedQueue() {
        this("test:invoices", 1);
    }

    ScriptedQueue(String name, int pollers) {
        this.name = name;
        this.pollers = pollers;
    }

    /** A delivery whose receipt is its id. */
    static ReceivedMessage message(String id, String body) {
        return ReceivedMessage.of(id, body, id);
    }

    void deliver(ReceivedMessage... batch) {
        onReceive(() -> List.of(batch));
    }

    void onReceive(Supplier<List<ReceivedMessage>> answer) {
        script.add(answer);
    }

    int batchesLeft() {
        return script.size();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int pollers() {
        return pollers;
    }

    @Override
    public Duration redeliveryWindow() {
        return REDELIVERY_WINDOW;
    }

    @Override
    public Decoded decode(String rawBody) {
        return decoder.apply(rawBody);
    }

    @Override
    public QueueReceiver open() {
        return new QueueReceiver() {
            @Override
            public List<ReceivedMessage> receive() {
                receives.incrementAndGet();
                Supplier<List<ReceivedMessage>> next = script.poll();
                return next == null ? List.of() : next.get();
            }

            @Override
            public Duration idlePause(int emptyReceives) {
                return ofMillis(5);
            }

            @Override
            public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
                List<AcknowledgeFailure> failures = new ArrayList<>();
                for (ReceivedMessage message : messages) {
                    if (failsToDelete.test(message)) {
                        failures.add(AcknowledgeFailure.of(message, "MessageNotFound"));
                    } else {
                        deleted.add(message.receipt());
                    }
                }
                return failures;
            }

            @Override
            public void close() {}
        };
    }
}
