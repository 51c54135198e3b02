package dev.fermata.sqs;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;

/**
 * A long poll holds its connection for up to 20 seconds. Deletes therefore have a client and a pool of their own, and
 * each pool has a connection for every poller.
 */
final class SqsReceiver implements QueueReceiver {
    static final int BATCH_SIZE = 10;

    /** A fair queue's group must not impose an order, so it is an attribute. Senders cannot use the prefix. */
    private static final String GROUP_ATTRIBUTE = "AWS.MessageGroupId";

    private final SqsQueue queue;
    private final ReceiveMessageRequest poll;
    private final SqsClient receives;
    private final SqsClient deletes;
    private volatile boolean closed;

    SqsReceiver(SqsQueue queue, int pollers, ReceiveMessageRequest poll) {
        this.queue = queue;
        this.poll = poll;
        this.receives = queue.connect(pollers, Duration.ofSeconds(poll.waitTimeSeconds()));
        this.deletes = queue.connect(pollers, Duration.ZERO);
    }

    @Override
    public List<ReceivedMessage> receive() {
        try {
            return receives.receiveMessage(poll).messages().stream()
                    .map(this::received)
                    .toList();
        } catch (RuntimeException e) {
            if (closed) {
                return List.of();
            }
            throw SqsErrors.translate(queue, e);
        }
    }

    @Override
    public Duration idlePause(int emptyReceives) {
        return Duration.ZERO;
    }

    @Override
    public List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages) {
        return Lists.partition(messages, BATCH_SIZE).stream()
                .flatMap(batch -> delete(batch).stream())
                .toList();
    }

    /** Closing the client is what ends a long poll; an interrupt does not. */
    @Override
    public void close() {
        closed = true;
        receives.close();
        deletes.close();
    }

    private List<AcknowledgeFailure> delete(List<ReceivedMessage> batch) {
        // An entry's id is its position, because one message id twice in a batch would fail the whole call.
        List<DeleteMessageBatchRequestEntry> entries = IntStream.range(0, batch.size())
                .mapToObj(position -> DeleteMessageBatchRequestEntry.builder()
                        .id(Integer.toString(position))
                        .receiptHandle(batch.get(position).receipt())
                        .build())
                .toList();
        try {
            return deletes.deleteMessageBatch(call -> call.queueUrl(queue.url()).entries(entries)).failed().stream()
                    .map(entry -> AcknowledgeFailure.of(batch.get(Integer.parseInt(entry.id())), entry.code()))
                    .toList();
        } catch (RuntimeException e) {
            String reason = SqsErrors.summary(e);
            return batch.stream()
                    .map(message -> AcknowledgeFailure.of(message, reason))
                    .toList();
        }
    }

    private ReceivedMessage received(Message message) {
        Map<String, String> attributes =
                new HashMap<>(Maps.transformValues(message.messageAttributes(), SqsReceiver::text));
        String group = message.attributes().get(MessageSystemAttributeName.MESSAGE_GROUP_ID);
        if (group != null && !queue.isFifo()) {
            attributes.put(GROUP_ATTRIBUTE, group);
        }
        ReceivedMessage received = ReceivedMessage.of(
                        message.messageId(), requireNonNullElse(message.body(), ""), message.receiptHandle())
                .withAttributes(attributes);
        return queue.isFifo() && group != null ? received.withGroup(group) : received;
    }

    private static String text(MessageAttributeValue value) {
        return value.binaryValue() == null
                ? requireNonNullElse(value.stringValue(), "")
                : Base64.getEncoder().encodeToString(value.binaryValue().asByteArray());
    }
}
