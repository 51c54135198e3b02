package dev.fermata.server.internal.http;

import java.util.LinkedHashMap;
import java.util.Map;

/** A kind of error, answered as in RFC 9457. Those that belong to one subject are declared beside its routes. */
public record Problem(int status, String code, String title) {
    public static final Problem BAD_REQUEST = new Problem(400, "bad-request", "The request is not valid HTTP");
    public static final Problem MALFORMED_JSON = new Problem(400, "malformed-json", "The body is not JSON");
    public static final Problem UNAUTHENTICATED = new Problem(401, "unauthenticated", "The caller is not known");
    public static final Problem FORBIDDEN = new Problem(403, "forbidden", "The caller may not do this");
    public static final Problem EXCLUDED = new Problem(403, "excluded", "The approval excludes the caller");
    public static final Problem NOT_FOUND = new Problem(404, "not-found", "There is no such thing");
    public static final Problem METHOD_NOT_ALLOWED = new Problem(405, "method-not-allowed", "The method is wrong");
    public static final Problem KEY_CONFLICT = new Problem(409, "key-conflict", "The key is in use");
    public static final Problem TOO_LARGE = new Problem(413, "too-large", "The request is too large");
    public static final Problem INVALID_INPUT = new Problem(422, "invalid-input", "A value is wrong");
    public static final Problem TOO_MANY_REQUESTS = new Problem(429, "too-many-requests", "The caller has their share");
    public static final Problem INTERNAL_ERROR = new Problem(500, "internal-error", "The server failed");
    public static final Problem UNAVAILABLE = new Problem(503, "unavailable", "The server cannot answer for now");
    public static final Problem OVERLOADED = new Problem(503, "overloaded", "The server is at its capacity");

    public Reply reply(String detail) {
        return reply(detail, Map.of());
    }

    public Reply reply(String detail, Map<String, ?> extensions) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("type", "urn:fermata:problem:" + code);
        members.put("title", title);
        members.put("status", status);
        members.put("code", code);
        members.put("detail", detail);
        members.putAll(extensions);
        return Reply.json(status, "application/problem+json", members);
    }

    Problem withStatus(int status) {
        return new Problem(status, code, title);
    }
}
