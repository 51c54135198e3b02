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

    /**
     * Whether the queue keeps an order within a group; true by default. If so, a message that names no group gets its
     * execution's id as one.
     */
    default boolean ordersGroups() {
        return true;
    }

    /** Creates the client. It makes no network call, so a missing queue shows at the first send. */
    QueueSender open();
}
