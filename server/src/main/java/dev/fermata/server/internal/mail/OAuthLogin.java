package dev.fermata.server.internal.mail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.fermata.error.FermataException;
import dev.fermata.internal.addon.mail.MailException;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.server.internal.oidc.ProviderCalls;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gets access tokens by OAuth 2's client credentials grant, and caches each for half of its lifetime. */
public final class OAuthLogin implements SmtpLogin {
    private static final Pattern ERROR_CODE = Pattern.compile("[a-z_]{1,64}");
    private static final long ASSUMED_LIFE_SECONDS = 300;

    private final String user;
    private final URI tokenUrl;
    private final Map<String, String> form;
    private @Nullable String token;
    private long renewAt;

    public OAuthLogin(String user, URI tokenUrl, Map<String, String> form) {
        this.user = user;
        this.tokenUrl = tokenUrl;
        this.form = form;
    }

    @Override
    public String user() {
        return user;
    }

    @Override
    public synchronized String secret() throws MailException {
        if (token == null || System.nanoTime() - renewAt >= 0) {
            JsonNode grant = requestToken();
            token = grant.path("access_token").asText();
            long life = TimeUnit.SECONDS.toNanos(grant.path("expires_in").asLong(ASSUMED_LIFE_SECONDS));
            renewAt = System.nanoTime() + life / 2;
        }
        return token;
    }

    @Override
    public synchronized void refused() {
        token = null;
    }

    private JsonNode requestToken() throws MailException {
        ProviderCalls.Response response;
        try {
            response = ProviderCalls.post(tokenUrl, form, null);
        } catch (IOException e) {
            throw noToken("it did not answer (" + Text.describe(e) + ").");
        }
        JsonNode body = parse(response.body());
        if (response.status() == 200 && !body.path("access_token").asText("").isBlank()) {
            return body;
        }
        // Only codes are quoted, since a description may repeat what was sent.
        String error = body.path("error").asText();
        JsonNode entraCode = body.path("error_codes").path(0);
        throw noToken("it answered " + response.status()
                + (ERROR_CODE.matcher(error).matches() ? " " + error : "")
                + (entraCode.isInt() ? " (AADSTS" + entraCode + ")" : "")
                + ". Check the token URL, the client's id and secret, and the scope.");
    }

    private static JsonNode parse(String body) {
        try {
            return Json.parse(body).as(JsonNode.class);
        } catch (FermataException notJson) {
            return MissingNode.getInstance();
        }
    }

    private MailException noToken(String reason) {
        return new MailException(
                MailException.Fault.SERVER, tokenUrl.getHost() + " gave no access token for mail: " + reason);
    }
}
