package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.TooLargeException;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** One request's cookies. Each is encrypted by the {@link Sealer}, HttpOnly and SameSite=Lax. */
public final class SealedCookies {
    /** Browsers silently drop a larger cookie. */
    private static final int MAX_BYTES = 4_000;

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

    public void write(String name, Object value, Duration lifetime) {
        String text = site.sealer().seal(purpose(name), value, Instant.now().plus(lifetime));
        if (text.length() > MAX_BYTES) {
            throw new TooLargeException(text("page.error.cookieTooLarge", name, text.length(), MAX_BYTES));
        }
        send(name, text, lifetime);
    }

    public void remove(String name) {
        send(name, "", Duration.ZERO);
    }

    private void send(String name, String text, Duration lifetime) {
        context.res()
                .addHeader(
                        Header.SET_COOKIE,
                        fullName(name) + "=" + text + "; Path=/; Max-Age=" + lifetime.toSeconds()
                                + "; HttpOnly; SameSite=Lax" + (isOverTls() ? "; Secure" : ""));
    }

    /** Without a public URL, this trusts the headers. A forged one only makes its sender's own cookie stricter. */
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
