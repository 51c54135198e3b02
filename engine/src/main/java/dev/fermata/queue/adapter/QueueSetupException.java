package dev.fermata.queue.adapter;

import dev.fermata.error.FermataException;

/** The queue is missing or refuses the credentials, so somebody has to act. The message names the queue. */
public final class QueueSetupException extends FermataException {
    private static final long serialVersionUID = 1L;

    /** Takes no cause, because a client's own exception can quote a signed address or the body. */
    public QueueSetupException(String message) {
        super(message);
    }
}
