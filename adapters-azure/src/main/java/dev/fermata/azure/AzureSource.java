package dev.fermata.azure;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.MessageChecks;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import java.time.Duration;

/** How to take messages from an {@link AzureQueue}. Give it to {@link Binding#from}. Immutable. */
public final class AzureSource implements QueueSource {
    private static final int LONGEST_VISIBILITY_SECONDS = 7 * 24 * 60 * 60;

    private final AzureQueue queue;
    private final int pollers;
    private final Duration visibilityTimeout;
    private final Duration longestIdlePause;

    AzureSource(AzureQueue queue) {
        this(queue, 1, Duration.ofSeconds(30), Duration.ofSeconds(5));
    }

    private AzureSource(AzureQueue queue, int pollers, Duration visibilityTimeout, Duration longestIdlePause) {
        this.queue = queue;
        this.pollers = pollers;
        this.visibilityTimeout = visibilityTimeout;
        this.longestIdlePause = longestIdlePause;
    }

    /**
     * How many threads of each instance receive, 32 messages at a time: 1 to 100, and 1 by default.
     *
     * @throws InvalidInputException if the number is out of range
     */
    public AzureSource withPollers(int pollers) {
        return new AzureSource(queue, Checks.range("pollers", pollers, 1, 100), visibilityTimeout, longestIdlePause);
    }

    /**
     * How long a received message stays hidden: 1 second to 7 days, and 30 seconds by default. It has to cover one
     * insert and one delete, not the work.
     *
     * @throws InvalidInputException if the time is out of range, or not whole seconds
     */
    public AzureSource withVisibilityTimeout(Duration timeout) {
        MessageChecks.wholeSeconds("visibilityTimeout", timeout, LONGEST_VISIBILITY_SECONDS);
        return new AzureSource(queue, pollers, timeout, longestIdlePause);
    }

    /**
     * Azure has no long poll, so the pause after an empty receive doubles from 100 ms up to this: 5 seconds by default.
     * A longer one saves billed requests, and delays the first message after a lull.
     *
     * @throws InvalidInputException unless the pause is between 1 ms and 100 years
     */
    public AzureSource withLongestIdlePause(Duration pause) {
        return new AzureSource(queue, pollers, visibilityTimeout, Checks.duration("longestIdlePause", pause));
    }

    @Override
    public String name() {
        return queue.toString();
    }

    @Override
    public int pollers() {
        return pollers;
    }

    /**
     * Fourteen days. A message may never expire, but one whose delete failed is back within the longest visibility
     * timeout; this is twice that.
     */
    @Override
    public Duration redeliveryWindow() {
        return Duration.ofSeconds(2L * LONGEST_VISIBILITY_SECONDS);
    }

    @Override
    public QueueReceiver open() {
        return new AzureReceiver(queue, pollers, visibilityTimeout, longestIdlePause);
    }

    @Override
    public Decoded decode(String rawBody) {
        return queue.encoding() == Encoding.BASE64 ? Base64Text.decode(rawBody) : Decoded.of(rawBody);
    }

    @Override
    public String toString() {
        return name();
    }
}
