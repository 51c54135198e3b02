package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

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
                Problem.TOO_LARGE.reply(status, text("http.headersTooLarge", HttpServer.HEADER_BYTES));
            case HttpStatus.INTERNAL_SERVER_ERROR_500 -> Problem.INTERNAL_ERROR.reply(text("http.internalError"));
            case HttpStatus.SERVICE_UNAVAILABLE_503 -> Problem.UNAVAILABLE.reply(text("http.shuttingDown"));
            default -> Problem.BAD_REQUEST.reply(status, text("http.unreadable"));
        };
    }
}
