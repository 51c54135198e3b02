package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.server.ClientCredentials;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** The OAuth client credentials for the SMTP server. */
record OAuthConfig(
        @Nullable String tenantId,
        @Nullable URI tokenUrl,
        String clientId,
        String clientSecret,
        @Nullable String scope) {

    OAuthConfig {
        if ((tenantId == null) == (tokenUrl == null)) {
            throw new InvalidInputException("Give either \"tenantId\", for Microsoft 365, or \"tokenUrl\".");
        }
    }

    ClientCredentials toCredentials() {
        ClientCredentials client = tenantId == null
                ? ClientCredentials.of(requireNonNull(tokenUrl), clientId, clientSecret)
                : ClientCredentials.microsoft365(tenantId, clientId, clientSecret);
        return Config.with(client, scope, ClientCredentials::withScope);
    }
}
