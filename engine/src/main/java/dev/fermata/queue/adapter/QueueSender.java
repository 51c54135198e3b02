package dev.fermata.queue.adapter;

/** An open {@link QueueDestination}. Thread-safe. */
public interface QueueSender extends AutoCloseable {
    /**
     * {@link QueueDestination#check Checks} and sends a message, and returns once the queue has it.
     *
     * @throws MessageRefusedException if the queue will never take this message
     * @throws QueueSetupException if the queue is missing or the credentials are refused
     * @throws QueueUnavailableException if the failure may be temporary; the message may have arrived all the same
     */
    void send(OutgoingMessage message);

    /** Frees the connections. Closing twice is harmless. */
    @Override
    void close();
}
