package dev.fermata.queue.adapter;

import java.time.Duration;

/** A queue to take messages from. It is an immutable description: nothing connects until {@link #open}. */
public interface QueueSource {
    /**
     * Identifies the queue, such as {@code azure:acme:invoices}. It holds no secret and is the same on every instance
     * and after every restart, because duplicates are recognised by it and the message id.
     */
    String name();

    /** How many threads of each instance should receive at once; at least 1. */
    int pollers();

    /** For how long after a message was first received the queue may deliver it again. */
    Duration redeliveryWindow();

    /** Creates the clients. It makes no network call, so a missing queue shows at the first receive. */
    QueueReceiver open();

    /**
     * Removes the encoding and the envelope from a {@link ReceivedMessage#body raw body}.
     *
     * <p>It is pure and does not throw: it runs later, on any instance, and again when a message is replayed.
     */
    Decoded decode(String rawBody);
}
