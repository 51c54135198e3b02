package dev.fermata.queue.adapter;

import dev.fermata.error.FermataException;

/** The queue is throttling, failing or out of reach, and a later try may succeed. The message names the queue. */
public final class QueueUnavailableException extends FermataException {
    private static final long serialVersionUID = 1L;

    /** Takes no cause, because a client's own exception can quote a signed address or the body. */
    public QueueUnavailableException(String message) {
        super(message);
    }
}
