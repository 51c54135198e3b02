package dev.fermata.cli.internal.config;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Role;
import dev.fermata.server.OpenIdConnect;
import dev.fermata.server.internal.oidc.UserClaims;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An OpenID Connect provider, and how its claims map to users, groups and roles. */
record OidcConfig(
        URI issuer,
        @Nullable String audience,
        @Nullable String clientId,
        @Nullable String clientSecret,
        List<String> scopes,
        List<String> userClaim,
        @Nullable String groupsClaim,
        @Nullable Boolean assumeNoGroups,
        @Nullable String rolesClaim,
        @Nullable String tenantClaim,
        List<String> admins,
        List<String> starters,
        List<String> monitors)
        implements Validated {

    OidcConfig {
        if (audience == null && clientId == null) {
            throw new InvalidInputException("Give an \"audience\" for the API, a \"clientId\" for browsers, or both.");
        } else if (clientId == null && clientSecret != null) {
            throw new InvalidInputException("\"clientSecret\" needs a \"clientId\".");
        } else if (audience != null && clientId != null && userClaim.isEmpty()) {
            throw new InvalidInputException(UserClaims.REQUIRED);
        }
    }

    @Override
    public OpenIdConnect toSettings() {
        OpenIdConnect oidc = Config.with(OpenIdConnect.issuedBy(issuer), audience, OpenIdConnect::withAudience);
        oidc = Config.with(oidc, clientId, (it, id) -> it.withClient(id, clientSecret));
        oidc = scopes.isEmpty() ? oidc : oidc.withScopes(scopes.toArray(String[]::new));
        if (!userClaim.isEmpty()) {
            oidc = oidc.withUserClaims(
                    userClaim.get(0), userClaim.stream().skip(1).toArray(String[]::new));
        }
        oidc = Boolean.TRUE.equals(assumeNoGroups) ? oidc.assumingNoGroups() : oidc;
        oidc = Config.with(oidc, groupsClaim, OpenIdConnect::withGroupsClaim);
        oidc = Config.with(oidc, rolesClaim, OpenIdConnect::withRolesClaim);
        for (String value : admins) {
            oidc = oidc.withRole(Role.ADMIN, value);
        }
        for (String value : starters) {
            oidc = oidc.withRole(Role.STARTER, value);
        }
        for (String value : monitors) {
            oidc = oidc.withRole(Role.MONITOR, value);
        }
        return Config.with(oidc, tenantClaim, OpenIdConnect::withTenantClaim);
    }
}
