package dev.fermata.server.internal.oidc;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the provider's metadata on first use, so that the server can start while the provider is down. */
final class Discovery {
    private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);
    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(2);
    private static final Duration OUTAGE_TOLERANCE = Duration.ofHours(1);

    record Provider(String issuer, JWKSource<SecurityContext> keys, JsonNode document) {
        URI endpoint(String name) {
            try {
                return Discovery.endpoint(document, name);
            } catch (IOException e) {
                throw unavailable(Text.describe(e));
            }
        }

        /** Basic authentication is the default. The form is only for a provider that supports nothing else. */
        boolean wantsSecretInForm() {
            List<String> methods = document.path("token_endpoint_auth_methods_supported")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            return methods.contains("client_secret_post") && !methods.contains("client_secret_basic");
        }
    }

    private final String issuer;
    private @Nullable Provider provider;
    private long nextAttempt = System.nanoTime();

    Discovery(URI issuer) {
        this.issuer = withoutSlash(issuer.toString());
    }

    /** Ignores a trailing slash in the configuration. Tokens must still have the provider's exact spelling. */
    boolean isIssuer(@Nullable String name) {
        return name != null && withoutSlash(name).equals(issuer);
    }

    synchronized Provider provider() {
        if (provider == null) {
            if (System.nanoTime() - nextAttempt < 0) {
                throw unavailable();
            }
            try {
                provider = read();
            } catch (IOException | InvalidInputException e) {
                nextAttempt = System.nanoTime() + RETRY_INTERVAL.toNanos();
                throw unavailable(Text.describe(e));
            }
        }
        return provider;
    }

    /** The reason is for the operator, and so goes only into the log. */
    static UnavailableException unavailable(String reason) {
        LOG.warn("The OpenID Connect provider cannot be used: {}", reason);
        return unavailable();
    }

    static UnavailableException unavailable() {
        return new UnavailableException(text("oidc.unavailable"), null);
    }

    private Provider read() throws IOException {
        URL address = URI.create(issuer + "/.well-known/openid-configuration").toURL();
        JsonNode document = Json.parse(ProviderCalls.get(address).getContent()).as(JsonNode.class);
        String declaredIssuer = document.path("issuer").asText();
        if (!isIssuer(declaredIssuer)) {
            throw new IOException("It calls itself " + Text.quote(declaredIssuer) + ", and not " + Text.quote(issuer));
        }
        JWKSource<SecurityContext> keys = JWKSourceBuilder.<SecurityContext>create(
                        endpoint(document, "jwks_uri").toURL(), ProviderCalls::get)
                // Refreshing ahead would start a thread.
                .refreshAheadCache(false)
                .outageTolerant(OUTAGE_TOLERANCE.toMillis())
                .build();
        return new Provider(declaredIssuer, keys, document);
    }

    private static URI endpoint(JsonNode document, String name) throws IOException {
        try {
            URI address = new URI(document.path(name).asText());
            if (ProviderCalls.isProtected(address)) {
                return address;
            }
        } catch (URISyntaxException ignored) {
            // Reported below, like any other unusable address.
        }
        throw new IOException("Its " + name + " is missing, or is not an https address.");
    }

    private static String withoutSlash(String address) {
        return CharMatcher.is('/').trimTrailingFrom(address);
    }
}
