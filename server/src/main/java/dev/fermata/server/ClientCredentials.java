package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.server.internal.mail.OAuthLogin;
import dev.fermata.server.internal.oidc.ProviderCalls;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An application that gets access tokens by OAuth 2's client credentials grant. Immutable. Each method throws {@link
 * InvalidInputException} for a wrong value.
 *
 * @see MailSettings#withOAuth
 */
public final class ClientCredentials {
    private static final Pattern TENANT = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]{0,254}");

    private final URI tokenUrl;
    private final String clientId;
    private final String clientSecret;
    private final @Nullable String scope;

    private ClientCredentials(URI tokenUrl, String clientId, String clientSecret, @Nullable String scope) {
        this.tokenUrl = tokenUrl;
        this.clientId = clientId;
        this.clientSecret = clientSecret;
        this.scope = scope;
    }

    /**
     * A client of any provider that takes the id and the secret in the request's body. It asks for no scope.
     *
     * @param tokenUrl HTTPS, unless the host is a loopback address
     */
    public static ClientCredentials of(URI tokenUrl, String clientId, String clientSecret) {
        if (!ProviderCalls.isProtected(tokenUrl)) {
            throw new InvalidInputException(text("server.tokenUrl"));
        } else if (requireNonNull(clientSecret, "clientSecret").isBlank()) {
            throw new InvalidInputException(text("server.clientSecretBlank"));
        }
        return new ClientCredentials(tokenUrl, Checks.key("clientId", clientId.strip()), clientSecret.strip(), null);
    }

    /**
     * An application in Microsoft Entra ID, with the scope of Exchange Online.
     *
     * @param tenantId the directory's id, or one of its domains
     */
    public static ClientCredentials microsoft365(String tenantId, String clientId, String clientSecret) {
        String tenant = tenantId.strip();
        if (!TENANT.matcher(tenant).matches()) {
            throw new InvalidInputException(text("server.tenantId"));
        }
        return of(
                        URI.create("https://login.microsoftonline.com/" + tenant + "/oauth2/v2.0/token"),
                        clientId,
                        clientSecret)
                .withScope("https://outlook.office365.com/.default");
    }

    /** The scopes to ask for, with spaces between them. */
    public ClientCredentials withScope(String scopes) {
        return new ClientCredentials(tokenUrl, clientId, clientSecret, Checks.key("scope", scopes.strip()));
    }

    OAuthLogin loginFor(String user) {
        Map<String, String> form = new HashMap<>(
                Map.of("grant_type", "client_credentials", "client_id", clientId, "client_secret", clientSecret));
        if (scope != null) {
            form.put("scope", scope);
        }
        return new OAuthLogin(user, tokenUrl, form);
    }

    @Override
    public String toString() {
        return "client " + clientId + " of " + tokenUrl.getHost() + tokenUrl.getPath();
    }
}
