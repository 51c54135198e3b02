package dev.fermata.queuetests;

import static org.awaitility.Awaitility.await;

import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

final class Waits {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Waits() {}

    static void eventually(ThrowingRunnable assertion) {
        patiently().untilAsserted(assertion);
    }

    /** Receives until at least this many messages have come. */
    static List<ReceivedMessage> receive(QueueReceiver receiver, int count) {
        List<ReceivedMessage> received = new ArrayList<>();
        patiently().pollInSameThread().until(() -> {
            received.addAll(receiver.receive());
            return received.size() >= count;
        });
        return received;
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }

    private static ConditionFactory patiently() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(PATIENCE);
    }
}
