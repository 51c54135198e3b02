package dev.fermata.queue.adapter;

import java.time.Duration;
import java.util.List;

/** An open {@link QueueSource}. All of the source's pollers share it, so it is thread-safe. */
public interface QueueReceiver extends AutoCloseable {
    /**
     * Takes the next batch, and may block for as long as a long poll lasts.
     *
     * <p>A group's messages must come in their order, beginning with the earliest that has not been deleted. Only
     * recorded messages are deleted, so whichever instance records a batch first, none overtakes an earlier one.
     *
     * @return no messages if none came, or if the receiver is closed
     * @throws QueueSetupException if the queue is missing or the credentials are refused
     * @throws QueueUnavailableException if the failure may be temporary
     */
    List<ReceivedMessage> receive();

    /**
     * How long a poller should pause before it receives again. Zero for a queue with long polling.
     *
     * @param emptyReceives how many of this poller's receives in a row were empty; at least 1
     */
    Duration idlePause(int emptyReceives);

    /**
     * Deletes any number of messages from the queue, and never waits for a {@link #receive} to end.
     *
     * <p>It does not throw: a call that fails as a whole is a failure of each message in it. A message whose delete
     * failed comes again, as may one whose delete succeeded.
     *
     * @return the messages that may still be in the queue
     */
    List<AcknowledgeFailure> acknowledge(List<ReceivedMessage> messages);

    /** Ends every receive in progress at once, and frees the connections. Closing twice is harmless. */
    @Override
    void close();
}
