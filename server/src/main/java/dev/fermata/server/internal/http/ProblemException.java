package dev.fermata.server.internal.http;

/** Ends a request with a problem for which the engine has no exception. */
public final class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Reply reply;

    public ProblemException(Reply reply) {
        super(null, null, false, false);
        this.reply = reply;
    }

    Reply reply() {
        return reply;
    }
}
