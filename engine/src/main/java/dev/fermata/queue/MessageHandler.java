package dev.fermata.queue;

import dev.fermata.workflow.NonRetryableException;

/** Your own code for a queue's messages. It is called from several threads at once, and outside any transaction. */
@FunctionalInterface
public interface MessageHandler<T> {
    /**
     * Handles one message, for as long as it takes. It runs again if the instance dies before the message is marked
     * done, so pass {@link Message#idempotencyKey} to whatever must happen once. A shutdown interrupts it after the
     * grace period.
     *
     * @throws NonRetryableException to park the message at once; any other exception is retried first
     */
    void handle(T body, Message message) throws Exception;
}
