package dev.fermata.server.internal.web.page;

import dev.fermata.error.TooLargeException;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** One request's cookies. Each is sealed, hidden from scripts, and left out of other sites' posts. */
public final class SealedCookies {
    /** Browsers drop a larger cookie without a word. */
    private static final int LIMIT_BYTES = 4_000;

    private final Site site;
    private final Context context;

    SealedCookies(Site site, Context context) {
        this.site = site;
        this.context = context;
    }

    public <T> Optional<T> read(String name, Class<T> type) {
        return Optional.ofNullable(context.cookie(fullName(name)))
                .flatMap(text -> site.sealer().open(purpose(name), text, type));
    }

    public void write(String name, Object value, Duration life) {
        String text = site.sealer().seal(purpose(name), value, Instant.now().plus(life));
        if (text.length() > LIMIT_BYTES) {
            throw new TooLargeException("The " + name + " takes " + text.length() + " bytes, and a cookie holds "
                    + LIMIT_BYTES + ". It needs fewer groups or a shorter token.");
        }
        send(name, text, life);
    }

    public void remove(String name) {
        send(name, "", Duration.ZERO);
    }

    private void send(String name, String text, Duration life) {
        context.res()
                .addHeader(
                        Header.SET_COOKIE,
                        fullName(name) + "=" + text + "; Path=/; Max-Age=" + life.toSeconds()
                                + "; HttpOnly; SameSite=Lax" + (isOverTls() ? "; Secure" : ""));
    }

    /** Without a public URL, the browser or the proxy tells. A false claim only makes the claimant's cookie stricter. */
    private boolean isOverTls() {
        return site.isSecure()
                || Stream.of(Header.ORIGIN, Header.X_FORWARDED_PROTO)
                        .map(context::header)
                        .anyMatch(value -> value != null && value.startsWith("https"));
    }

    /** The prefix keeps a neighbouring subdomain from setting the cookie. */
    private String fullName(String name) {
        return (site.isSecure() ? "__Host-fermata-" : "fermata-") + name;
    }

    private static String purpose(String name) {
        return "cookie " + name;
    }
}
