package dev.fermata.queue.adapter;

import dev.fermata.error.FermataException;

/** The queue will never take this message: it is too large, or holds a character that the queue forbids. */
public final class MessageRefusedException extends FermataException {
    private static final long serialVersionUID = 1L;

    /** Takes no cause, because a client's own exception can quote a signed address or the body. */
    public MessageRefusedException(String message) {
        super(message);
    }
}
