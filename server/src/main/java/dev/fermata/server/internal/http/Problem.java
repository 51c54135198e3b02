package dev.fermata.server.internal.http;

import java.util.LinkedHashMap;
import java.util.Map;

/** Every kind of error, answered as in RFC 9457. Clients rely on the status and the code. */
public enum Problem {
    BAD_REQUEST(400, "bad-request", "The request is not valid HTTP"),
    MALFORMED_JSON(400, "malformed-json", "The body is not JSON"),
    UNAUTHENTICATED(401, "unauthenticated", "The caller is not known"),
    FORBIDDEN(403, "forbidden", "The caller may not do this"),
    EXCLUDED(403, "excluded", "The approval excludes the caller"),
    NOT_FOUND(404, "not-found", "There is no such thing"),
    METHOD_NOT_ALLOWED(405, "method-not-allowed", "The method is wrong"),
    KEY_CONFLICT(409, "key-conflict", "The key is in use"),
    TOO_LATE(409, "too-late", "The deadline has passed"),
    ALREADY_CLOSED(409, "already-closed", "The suspension is closed"),
    STALE_VIEW(409, "stale-view", "The payload has been edited"),
    CLAIMED(409, "claimed", "Someone else has claimed the suspension"),
    ALREADY_DECIDED(409, "already-decided", "The vote has been cast"),
    WRONG_STATUS(409, "wrong-status", "The status does not allow this"),
    EXECUTION_ENDED(409, "execution-ended", "The execution takes no more signals"),
    TOO_MANY_SIGNALS(409, "too-many-signals", "The execution keeps too many signals"),
    SIGNAL_NOT_AWAITED(409, "signal-not-awaited", "The execution will not wait for this signal again"),
    NOT_PARKED(409, "not-parked", "The message is not parked"),
    TOO_LARGE(413, "too-large", "The request is too large"),
    INVALID_INPUT(422, "invalid-input", "A value is wrong"),
    KEY_REUSED(422, "key-reused", "The Idempotency-Key is in use"),
    TOO_MANY_REQUESTS(429, "too-many-requests", "The caller has their share"),
    INTERNAL_ERROR(500, "internal-error", "The server failed"),
    UNAVAILABLE(503, "unavailable", "The server cannot answer for now"),
    OVERLOADED(503, "overloaded", "The server is at its capacity");

    private final int status;
    private final String code;
    private final String title;

    Problem(int status, String code, String title) {
        this.status = status;
        this.code = code;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String title() {
        return title;
    }

    public Reply reply(String detail) {
        return reply(detail, Map.of());
    }

    public Reply reply(String detail, Map<String, ?> extensions) {
        return reply(status, detail, extensions);
    }

    /** For a refusal whose exact status Jetty has chosen. */
    Reply reply(int exactStatus, String detail) {
        return reply(exactStatus, detail, Map.of());
    }

    private Reply reply(int exactStatus, String detail, Map<String, ?> extensions) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("type", "urn:fermata:problem:" + code);
        members.put("title", title);
        members.put("status", exactStatus);
        members.put("code", code);
        members.put("detail", detail);
        members.putAll(extensions);
        return Reply.json(exactStatus, "application/problem+json", members);
    }
}
