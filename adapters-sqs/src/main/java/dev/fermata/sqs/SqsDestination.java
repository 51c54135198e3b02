package dev.fermata.sqs;

import dev.fermata.internal.text.MessageChecks;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSender;

/** An SQS queue as a destination. It is a record, so that all destinations of one queue are equal. */
record SqsDestination(SqsQueue queue) implements QueueDestination {
    private static final int MAX_BYTES = 1 << 20;

    @Override
    public String name() {
        return queue.toString();
    }

    @Override
    public void check(OutgoingMessage message) {
        if (message.body().isEmpty()) {
            throw new MessageRefusedException(name() + " takes no empty message.");
        }
        // SQS may replace a forbidden character rather than refuse it.
        MessageChecks.xmlCharacters(name(), message.body());
        MessageChecks.size(name(), message.body(), MAX_BYTES);
    }

    @Override
    public boolean ordersGroups() {
        return queue.isFifo();
    }

    @Override
    public QueueSender open() {
        return new SqsSender(queue);
    }

    @Override
    public String toString() {
        return name();
    }
}
