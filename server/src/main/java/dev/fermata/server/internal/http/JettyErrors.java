package dev.fermata.server.internal.http;

import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers with a problem, not with Jetty's HTML page, when a request is refused before it reaches a route. */
final class JettyErrors implements Request.Handler {
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        replyTo(response.getStatus()).writeTo(response, callback);
        return true;
    }

    private static Reply replyTo(int status) {
        return switch (status) {
            case HttpStatus.URI_TOO_LONG_414, HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431 ->
                Problem.TOO_LARGE.reply(
                        status, "The URL and the headers may have " + HttpServer.HEADER_BYTES + " bytes together.");
            case HttpStatus.INTERNAL_SERVER_ERROR_500 -> ExceptionMapper.internalError();
            case HttpStatus.SERVICE_UNAVAILABLE_503 -> Problem.UNAVAILABLE.reply("The server is shutting down.");
            default ->
                Problem.BAD_REQUEST.reply(
                        status, "The request cannot be read. Check its headers, and that its URL is percent-encoded.");
        };
    }
}
