package dev.fermata.queue.adapter;

/** A queue to send messages to. It is an immutable description: nothing connects until {@link #open}. */
public interface QueueDestination {
    /** Identifies the queue, such as {@code azure:acme:results}. It holds no secret. Two of one name must be equal. */
    String name();

    /**
     * Checks the size and the characters of a message, without calling the queue.
     *
     * @throws MessageRefusedException if the queue would never take it
     */
    void check(OutgoingMessage message);

    /** Makes the client. It calls nobody, so a missing queue shows at the first send. */
    QueueSender open();
}
