package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.addon.Instance;
import dev.fermata.server.Authenticator;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The engine and the settings that one server's pages use.
 *
 * @param publicUrl a scheme, a host and perhaps a port, without a trailing slash
 */
public record Site(
        Fermata fermata,
        Authenticator authenticator,
        Sealer sealer,
        @Nullable URI publicUrl,
        List<String> demoTokens) {
    /** Reduces a URL to what a browser sends as its origin. */
    public static URI origin(URI url) {
        String scheme = requireNonNullElse(url.getScheme(), "").toLowerCase(Locale.ROOT);
        if (!Set.of("http", "https").contains(scheme)
                || url.getHost() == null
                || url.getUserInfo() != null
                || url.getQuery() != null
                || url.getFragment() != null
                || !Set.of("", "/").contains(url.getPath())) {
            throw new InvalidInputException(text("page.config.publicUrl"));
        }
        boolean isDefaultPort = url.getPort() == -1 || url.getPort() == (scheme.equals("https") ? 443 : 80);
        return URI.create(
                scheme + "://" + url.getHost().toLowerCase(Locale.ROOT) + (isDefaultPort ? "" : ":" + url.getPort()));
    }

    public Instance instance() {
        return Instance.of(fermata);
    }

    boolean isSecure() {
        return publicUrl != null && publicUrl.getScheme().equals("https");
    }

    /** Leaves the tokens out. */
    @Override
    public String toString() {
        return "Site";
    }
}
