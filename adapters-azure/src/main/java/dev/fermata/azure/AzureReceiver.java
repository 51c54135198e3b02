package dev.fermata.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.storage.queue.models.QueueMessageItem;
import com.google.common.collect.Comparators;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Receives in batches. Azure has no batch delete, so a batch's deletes run concurrently. */
final class AzureReceiver implements QueueReceiver {
    private static final int BATCH_SIZE = 32;
    private static final int CONCURRENT_DELETES = 8;
    private static final Duration FIRST_IDLE_PAUSE = Duration.ofMillis(100);
    private static final int MAX_DOUBLINGS = 30;

    private final AzureQueue queue;
    private final Duration visibilityTimeout;
    private final Duration longestIdlePause;
    private final AzureConnection connection;

    AzureReceiver(AzureQueue queue, int pollers, Duration visibilityTimeout, Duration longestIdlePause) {
        this.queue = queue;
        this.visibilityTimeout = visibilityTimeout;
        this.longestIdlePause = longestIdlePause;
        this.connection = queue.connect(pollers * (1 + CONCURRENT_DELETES));
    }

    @Override
    public List<ReceivedMessage> receive() {
        try {
            // If it is read item by item, the SDK's flux sends a second request, which hides messages that it then
            // drops.
            PagedResponse<QueueMessageItem> batch = connection
                    .call(client -> client.receiveMessages(BATCH_SIZE, visibilityTimeout)
                            .byPage()
                            .next())
                    .block();
            return requireNonNull(batch).getValue().stream()
                    .map(AzureReceiver::received)
                    .toList();
        } catch (CancellationException closed) {
            return List.of();
        } catch (RuntimeException e) {
            throw AzureErrors.translate(queue, e);
        }
    }

    @Override
    public Duration idlePause(int emptyReceives) {
        long factor = 1L << Math.min(emptyReceives - 1, MAX_DOUBLINGS);
        return Comparators.min(FIRST_IDLE_PAUSE.multipliedBy(factor), longestIdlePause);
    }

    @Override
    public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
        try {
            return requireNonNull(Flux.fromIterable(messages)
                    .flatMapSequential(this::delete, CONCURRENT_DELETES)
                    .collectList()
                    .block());
        } catch (RuntimeException interrupted) {
            return messages.stream()
                    .map(message -> failure(message, interrupted))
                    .toList();
        }
    }

    @Override
    public void close() {
        connection.close();
    }

    /** A stale pop receipt gets 400 or 404, and 404 does not prove that the message is gone. Both are failures. */
    private Mono<AcknowledgeFailure> delete(ReceivedMessage message) {
        return connection
                .call(client -> client.deleteMessage(message.messageId(), message.receipt()))
                .then(Mono.<AcknowledgeFailure>empty())
                .onErrorResume(error -> Mono.just(failure(message, error)));
    }

    private static AcknowledgeFailure failure(ReceivedMessage message, Throwable error) {
        return AcknowledgeFailure.of(message, AzureErrors.summary(error));
    }

    private static ReceivedMessage received(QueueMessageItem item) {
        BinaryData body = item.getBody();
        return ReceivedMessage.of(item.getMessageId(), body == null ? "" : body.toString(), item.getPopReceipt());
    }
}
