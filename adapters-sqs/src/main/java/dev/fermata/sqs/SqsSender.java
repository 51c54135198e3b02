package dev.fermata.sqs;

import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueSender;
import java.time.Duration;
import java.util.UUID;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.SendMessageRequest;

/** Sends on a client of its own, so that a send never waits for a long poll. */
final class SqsSender implements QueueSender {
    private static final int CONNECTIONS = 50;
    private static final String DEFAULT_GROUP = "default";

    private final SqsQueue queue;
    private final SqsClient client;

    SqsSender(SqsQueue queue) {
        this.queue = queue;
        this.client = queue.connect(CONNECTIONS, Duration.ZERO);
    }

    @Override
    public void send(OutgoingMessage message) {
        queue.destination().check(message);
        SendMessageRequest.Builder request =
                SendMessageRequest.builder().queueUrl(queue.url()).messageBody(message.body());
        if (queue.isFifo()) {
            // With no id, de-duplication by content would drop a second message that happens to have the same body.
            String id =
                    message.deduplicationId().orElseGet(() -> UUID.randomUUID().toString());
            request.messageGroupId(SqsIds.fit(message.group().orElse(DEFAULT_GROUP)))
                    .messageDeduplicationId(SqsIds.fit(id));
        } else {
            message.group().map(SqsIds::fit).ifPresent(request::messageGroupId);
        }
        try {
            client.sendMessage(request.build());
        } catch (RuntimeException e) {
            throw SqsErrors.translateSend(queue, e);
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
