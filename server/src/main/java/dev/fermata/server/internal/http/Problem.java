package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every kind of error, answered as in RFC 9457. Clients rely on the status and the code. */
public enum Problem {
    BAD_REQUEST(400, "bad-request"),
    MALFORMED_JSON(400, "malformed-json"),
    UNAUTHENTICATED(401, "unauthenticated"),
    FORBIDDEN(403, "forbidden"),
    EXCLUDED(403, "excluded"),
    NOT_FOUND(404, "not-found"),
    METHOD_NOT_ALLOWED(405, "method-not-allowed"),
    KEY_CONFLICT(409, "key-conflict"),
    TOO_LATE(409, "too-late"),
    ALREADY_CLOSED(409, "already-closed"),
    STALE_VIEW(409, "stale-view"),
    CLAIMED(409, "claimed"),
    ALREADY_DECIDED(409, "already-decided"),
    WRONG_STATUS(409, "wrong-status"),
    EXECUTION_ENDED(409, "execution-ended"),
    TOO_MANY_SIGNALS(409, "too-many-signals"),
    SIGNAL_NOT_AWAITED(409, "signal-not-awaited"),
    NOT_PARKED(409, "not-parked"),
    TOO_LARGE(413, "too-large"),
    INVALID_INPUT(422, "invalid-input"),
    KEY_REUSED(422, "key-reused"),
    TOO_MANY_REQUESTS(429, "too-many-requests"),
    INTERNAL_ERROR(500, "internal-error"),
    UNAVAILABLE(503, "unavailable"),
    OVERLOADED(503, "overloaded");

    private final int status;
    private final String code;

    Problem(int status, String code) {
        this.status = status;
        this.code = code;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public Reply reply(Localizable detail) {
        return reply(detail, Map.of());
    }

    public Reply reply(Localizable detail, Map<String, ?> extensions) {
        return reply(status, detail, extensions);
    }

    /** For a request that Jetty rejected with a status of its own choice. */
    Reply reply(int exactStatus, Localizable detail) {
        return reply(exactStatus, detail, Map.of());
    }

    private Reply reply(int exactStatus, Localizable detail, Map<String, ?> extensions) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("type", "urn:fermata:problem:" + code);
        members.put("title", text("http.title." + EnumNames.of(this)).toString());
        members.put("status", exactStatus);
        members.put("code", code);
        members.put("detail", detail.toString());
        members.putAll(extensions);
        return Reply.json(exactStatus, "application/problem+json", members);
    }
}
