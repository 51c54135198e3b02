package dev.fermata.server.internal.oidc;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.internal.web.page.PageRouter;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The client of one provider. It accepts bearer tokens only if it has an audience. Thread-safe. */
public final class RelyingParty implements Authenticator {
    private static final Logger LOG = LoggerFactory.getLogger(RelyingParty.class);

    private final Jwts jwts;
    private final UserInfoEndpoint userInfo;
    private final @Nullable String audience;
    private final @Nullable Registration client;
    private final List<String> scopes;
    private final ClaimMapping claims;

    public RelyingParty(
            URI issuer,
            @Nullable String audience,
            @Nullable Registration client,
            List<String> scopes,
            ClaimMapping claims) {
        this.jwts = new Jwts(new Discovery(issuer));
        this.userInfo = new UserInfoEndpoint(jwts.discovery());
        this.audience = audience;
        this.client = client;
        this.scopes = scopes;
        this.claims = claims;
    }

    @Override
    public Optional<Caller> authenticate(String token) {
        if (audience == null) {
            return Optional.empty();
        }
        try {
            Claims verified = new Claims(jwts.verify(token, audience).getClaims());
            if (client != null && client.id().equals(audience) && isIdToken(verified)) {
                throw new InvalidInputException(text("oidc.token.idToken"));
            }
            return Optional.of(claims.callerOf(Login.byBearer(verified, () -> userInfo.fetchCached(token, verified))));
        } catch (InvalidInputException e) {
            // Anyone can cause this, so it must not fill a log.
            LOG.debug("A bearer token is not valid. {}", e.getMessage());
            return Optional.empty();
        }
    }

    /**
     * This server's ID tokens always have a nonce. Some providers copy it into the access token, which also has a
     * scope.
     */
    private static boolean isIdToken(Claims token) {
        return token.has("at_hash") || (token.has("nonce") && !token.has("scope") && !token.has("scp"));
    }

    public void addTo(PageRouter router) {
        if (client != null) {
            new CodeFlow(jwts, userInfo, client, scopes, claims).addTo(router);
        }
    }
}
