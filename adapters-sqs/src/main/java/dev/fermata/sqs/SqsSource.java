package dev.fermata.sqs;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.MessageChecks;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;

/** How to take messages from an {@link SqsQueue}. Give it to {@link Binding#from}. Immutable. */
public final class SqsSource implements QueueSource {
    private static final int LONGEST_WAIT_SECONDS = 20;
    private static final int LONGEST_VISIBILITY_SECONDS = 12 * 60 * 60;
    private static final Duration LONGEST_RETENTION = Duration.ofDays(14);

    private final SqsQueue queue;
    private final int pollers;
    private final int waitSeconds;
    private final @Nullable Integer visibilitySeconds;
    private final List<Envelope> envelopes;

    SqsSource(SqsQueue queue) {
        this(queue, 2, LONGEST_WAIT_SECONDS, null, List.of());
    }

    private SqsSource(
            SqsQueue queue,
            int pollers,
            int waitSeconds,
            @Nullable Integer visibilitySeconds,
            List<Envelope> envelopes) {
        this.queue = queue;
        this.pollers = pollers;
        this.waitSeconds = waitSeconds;
        this.visibilitySeconds = visibilitySeconds;
        this.envelopes = envelopes;
    }

    /**
     * How many long polls each instance keeps open: 1 to 1,000, and 2 by default. Each costs a thread and up to two
     * connections, one to receive and one to delete.
     *
     * @throws InvalidInputException if the number is out of range
     */
    public SqsSource withPollers(int pollers) {
        Checks.range("pollers", pollers, 1, 1_000);
        return new SqsSource(queue, pollers, waitSeconds, visibilitySeconds, envelopes);
    }

    /**
     * How long a poll stays open: 1 to 20 seconds, and 20 by default. A shorter one only costs more requests.
     *
     * @throws InvalidInputException if the time is out of range, or not whole seconds
     */
    public SqsSource withWaitTime(Duration waitTime) {
        int seconds = MessageChecks.wholeSeconds("waitTime", waitTime, LONGEST_WAIT_SECONDS);
        return new SqsSource(queue, pollers, seconds, visibilitySeconds, envelopes);
    }

    /**
     * How long a received message stays hidden: 1 second to 12 hours, and by default the queue's own setting. It has to
     * cover one insert and one delete, not the work.
     *
     * @throws InvalidInputException if the time is out of range, or not whole seconds
     */
    public SqsSource withVisibilityTimeout(Duration timeout) {
        int seconds = MessageChecks.wholeSeconds("visibilityTimeout", timeout, LONGEST_VISIBILITY_SECONDS);
        return new SqsSource(queue, pollers, waitSeconds, seconds, envelopes);
    }

    /**
     * The envelopes that every message comes in, outermost first: {@code withEnvelopes(SNS, S3)} for S3 events that
     * come by way of a topic. None by default. A message in any other shape is parked.
     */
    public SqsSource withEnvelopes(Envelope... envelopes) {
        return new SqsSource(queue, pollers, waitSeconds, visibilitySeconds, List.of(envelopes));
    }

    @Override
    public String name() {
        return queue.toString();
    }

    @Override
    public int pollers() {
        return pollers;
    }

    /** Fourteen days, the longest that any SQS queue keeps a message. */
    @Override
    public Duration redeliveryWindow() {
        return LONGEST_RETENTION;
    }

    @Override
    public QueueReceiver open() {
        return new SqsReceiver(
                queue,
                pollers,
                ReceiveMessageRequest.builder()
                        .queueUrl(queue.url())
                        .maxNumberOfMessages(SqsReceiver.BATCH_SIZE)
                        .waitTimeSeconds(waitSeconds)
                        .visibilityTimeout(visibilitySeconds)
                        .messageAttributeNames("All")
                        .messageSystemAttributeNames(MessageSystemAttributeName.MESSAGE_GROUP_ID)
                        .build());
    }

    @Override
    public Decoded decode(String rawBody) {
        return Envelopes.unwrap(rawBody, envelopes);
    }

    @Override
    public String toString() {
        return name();
    }
}
