package dev.fermata.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.server.internal.wire.WireFormat;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A complete HTTP response. */
public record Reply(int status, Map<String, String> headers, String body) implements HandlerResult {
    private static final String RETRY_SECONDS = "2";

    public static Reply ok(Object view) {
        return json(200, "application/json", view);
    }

    /**
     * Answers an idempotent POST: 201 with a Location if the resource is new, and otherwise 200.
     *
     * @param path below {@link Router#API}
     */
    public static Reply createdIf(boolean isNew, String path, Object view) {
        return isNew ? json(201, "application/json", view).withHeader(Header.LOCATION, Router.API + path) : ok(view);
    }

    public static Reply text(String text) {
        return of(200, "text/plain; charset=utf-8", text);
    }

    /** Redirects a browser, which follows with a GET. */
    public static Reply seeOther(String location) {
        return of(303, "text/plain; charset=utf-8", "").withHeader(Header.LOCATION, location);
    }

    static Reply json(int status, String contentType, Object view) {
        return of(status, contentType, WireFormat.write(view));
    }

    public static Reply of(int status, String contentType, String body) {
        Reply reply = new Reply(
                status,
                Map.of(
                        Header.CONTENT_TYPE, contentType,
                        Header.CACHE_CONTROL, "no-store",
                        Header.X_CONTENT_TYPE_OPTIONS, "nosniff"),
                body);
        return status == 429 || status == 503 ? reply.withHeader(Header.RETRY_AFTER, RETRY_SECONDS) : reply;
    }

    public Reply withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Reply(status, Map.copyOf(more), body);
    }

    void writeTo(Context context) {
        headers.forEach(context::header);
        byte[] bytes = body.getBytes(UTF_8);
        Exchange.of(context.req()).setReplyBytes(bytes.length);
        context.status(status).result(bytes);
    }

    /** For a request that has reached no route. It does not block. */
    void writeTo(Response response, Callback callback) {
        response.setStatus(status);
        headers.forEach(response.getHeaders()::put);
        Content.Sink.write(response, true, body, callback);
    }

    @Override
    public <R> R match(Function<Reply, R> reply, Function<Later, R> later, Function<Download, R> download) {
        return reply.apply(this);
    }
}
