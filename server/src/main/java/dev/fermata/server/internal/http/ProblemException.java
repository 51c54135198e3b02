package dev.fermata.server.internal.http;

import dev.fermata.error.Localizable;
import java.util.Map;

/** Ends a request with a problem. The API sends it as JSON, and a page shows its detail. It has no stack trace. */
public final class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Localizable detail;
    private final transient Reply reply;

    ProblemException(Problem problem, Localizable detail) {
        this(detail, problem.reply(detail));
    }

    ProblemException(Problem problem, Localizable detail, Map<String, ?> extensions) {
        this(detail, problem.reply(detail, extensions));
    }

    private ProblemException(Localizable detail, Reply reply) {
        super(null, null, false, false);
        this.detail = detail;
        this.reply = reply;
    }

    public Localizable detail() {
        return detail;
    }

    public Reply reply() {
        return reply;
    }

    ProblemException withHeader(String name, String value) {
        return new ProblemException(detail, reply.withHeader(name, value));
    }
}
