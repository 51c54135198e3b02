package dev.fermata.server.internal.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import dev.fermata.server.internal.http.Reply;
import io.javalin.http.Header;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** The stylesheet, the scripts and the icon. */
public final class Assets {
    private static final String FOLDER = "/dev/fermata/server/web/";
    private static final String SCRIPT = "text/javascript; charset=utf-8";

    private static final Map<String, Reply> FILES = Map.of(
            "fermata.css", file("text/css; charset=utf-8", FOLDER + "fermata.css"),
            "fermata.js", file(SCRIPT, FOLDER + "fermata.js"),
            "icon.svg", file("image/svg+xml", FOLDER + "icon.svg"),
            "htmx.js", file(SCRIPT, "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js"));

    private Assets() {}

    public static void addTo(PageRouter router) {
        FILES.forEach((name, file) -> router.file("/assets/" + name, file));
    }

    /** The URL contains a hash of the file's content, so that a browser may cache it. */
    public static String url(String name) {
        return "/assets/" + name + "?v="
                + Integer.toHexString(
                        requireNonNull(FILES.get(name), name).body().hashCode());
    }

    private static Reply file(String contentType, String resource) {
        try {
            return Reply.of(200, contentType, Resources.toString(Resources.getResource(Assets.class, resource), UTF_8))
                    .withHeader(Header.CACHE_CONTROL, "max-age=86400");
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + resource, e);
        }
    }
}
