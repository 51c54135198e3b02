package dev.fermata.server.internal.http;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.List;

/** The routes for browsers, beside the API. */
public interface PageRoutes {
    /** The start page. */
    String HOME = "/inbox";

    List<Route> routes();

    Reply notFound(Context context);

    /** Whether a browser asks for a page. */
    static boolean isWanted(Context context) {
        return !context.path().startsWith("/api/")
                && requireNonNullElse(context.header(Header.ACCEPT), "").contains("text/html");
    }
}
