package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.Checks;
import dev.fermata.server.internal.oidc.ClaimMapping;
import dev.fermata.server.internal.oidc.GroupsClaim;
import dev.fermata.server.internal.oidc.ProviderCalls;
import dev.fermata.server.internal.oidc.Registration;
import dev.fermata.server.internal.oidc.RelyingParty;
import dev.fermata.server.internal.oidc.UserClaims;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An OpenID Connect provider, and what its claims mean here. Give it an {@linkplain #withAudience audience} for the
 * API, a {@linkplain #withClient client} for browsers, or both, and hand it to
 * {@link FermataServer.Builder#openIdConnect}.
 *
 * <p>A claim's name may be a path with dots: {@code realm_access.roles}. Immutable. Each method throws
 * {@link InvalidInputException} for a wrong value.
 */
public final class OpenIdConnect {
    private final URI issuer;
    private final @Nullable String audience;
    private final @Nullable Registration client;
    private final List<String> scopes;
    private final ClaimMapping claims;

    private OpenIdConnect(
            URI issuer,
            @Nullable String audience,
            @Nullable Registration client,
            List<String> scopes,
            ClaimMapping claims) {
        this.issuer = issuer;
        this.audience = audience;
        this.client = client;
        this.scopes = scopes;
        this.claims = claims;
    }

    /**
     * The provider whose tokens have this {@code iss}. It is first asked for its settings when somebody signs in.
     *
     * @param issuer with {@code https}, unless it is on a loopback address
     */
    public static OpenIdConnect issuedBy(URI issuer) {
        if (!ProviderCalls.isProtected(issuer) || issuer.getQuery() != null || issuer.getFragment() != null) {
            throw new InvalidInputException(text("server.issuer"));
        }
        return new OpenIdConnect(issuer, null, null, List.of("profile", "email"), ClaimMapping.STANDARD);
    }

    /** Lets the API take the provider's JWTs that have this {@code aud} as bearer tokens. */
    public OpenIdConnect withAudience(String audience) {
        return new OpenIdConnect(issuer, Checks.key("audience", audience), client, scopes, claims);
    }

    /**
     * Offers the provider on the sign-in page. The server then needs a {@linkplain FermataServer.Builder#publicUrl
     * public URL}. Register that, followed by {@code /sign-in/oidc/callback}, as the client's redirect URI.
     *
     * @param secret null for a public client
     */
    public OpenIdConnect withClient(String id, @Nullable String secret) {
        return new OpenIdConnect(
                issuer, audience, new Registration(Checks.key("clientId", id), secret), scopes, claims);
    }

    /** What a browser's sign-in asks for besides {@code openid}; {@code profile} and {@code email} by default. */
    public OpenIdConnect withScopes(String... scopes) {
        return new OpenIdConnect(
                issuer,
                audience,
                client,
                Stream.of(scopes).map(scope -> Checks.key("scope", scope)).toList(),
                claims);
    }

    /**
     * The claim with the user's id. People must not be able to choose its value, and it must be the same in access
     * tokens and ID tokens. It is required with both an audience and a client, and is {@code sub} otherwise.
     */
    public OpenIdConnect withUserClaim(String name) {
        return withUserClaims(name);
    }

    /**
     * Like {@link #withUserClaim}, and also lets in machine clients that lack that claim. A machine's id is the first
     * of the other claims that its token has, after the claim's name: {@code client_id:shop}. A person never gets such
     * an id.
     */
    public OpenIdConnect withUserClaims(String forPeople, String... forMachines) {
        return with(
                new UserClaims(
                        claim(forPeople),
                        Stream.of(forMachines).map(OpenIdConnect::claim).toList()),
                claims.groups());
    }

    /**
     * The claim with the user's groups; {@code groups} by default. If a token lacks it, the provider's user-info
     * endpoint is asked. If that does not say either, the user has {@linkplain Actor#withUnknownGroups unknown groups}.
     */
    public OpenIdConnect withGroupsClaim(String name) {
        return with(claims.user(), new GroupsClaim(claim(name), claims.groups().assumesNone()));
    }

    /**
     * Takes a token without the groups claim to mean that its user is in no group at the provider. It is for a provider
     * that has no groups, or that leaves out only an empty list. With any other, an excluded group's members could
     * decide.
     */
    public OpenIdConnect assumingNoGroups() {
        return with(claims.user(), new GroupsClaim(claims.groups().name(), true));
    }

    /** The claim that {@link #withRole} looks at; {@code roles} by default. */
    public OpenIdConnect withRolesClaim(String name) {
        return with(new ClaimMapping(claims.user(), claims.groups(), claim(name), claims.grants(), claims.tenant()));
    }

    /** Also gives the role to everyone whose roles claim has this value. Without it, no token carries a role. */
    public OpenIdConnect withRole(Role role, String value) {
        List<ClaimMapping.Grant> grants = new ArrayList<>(claims.grants());
        grants.add(new ClaimMapping.Grant(
                requireNonNull(role, "role"), Checks.key(text("server.subject.roleValue"), value)));
        return with(
                new ClaimMapping(claims.user(), claims.groups(), claims.roles(), List.copyOf(grants), claims.tenant()));
    }

    /** The claim with the user's tenant. A token that lacks it is refused. By default all are in the default tenant. */
    public OpenIdConnect withTenantClaim(String name) {
        return with(new ClaimMapping(claims.user(), claims.groups(), claims.roles(), claims.grants(), claim(name)));
    }

    @Override
    public String toString() {
        return "OpenID Connect at " + issuer;
    }

    RelyingParty connect(@Nullable URI publicUrl) {
        if (audience == null && client == null) {
            throw new InvalidInputException(text("server.oidcNeedsAudienceOrClient"));
        } else if (client != null && publicUrl == null) {
            throw new InvalidInputException(text("server.oidcNeedsUrl"));
        } else if (audience != null && client != null && claims.user() == null) {
            throw new InvalidInputException(UserClaims.REQUIRED);
        }
        return new RelyingParty(issuer, audience, client, scopes, claims);
    }

    private OpenIdConnect with(@Nullable UserClaims user, GroupsClaim groups) {
        return with(new ClaimMapping(user, groups, claims.roles(), claims.grants(), claims.tenant()));
    }

    private OpenIdConnect with(ClaimMapping other) {
        return new OpenIdConnect(issuer, audience, client, scopes, other);
    }

    private static String claim(String name) {
        return Checks.key(text("server.subject.claimName"), name);
    }
}
