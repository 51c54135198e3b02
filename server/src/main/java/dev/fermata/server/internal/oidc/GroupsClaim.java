package dev.fermata.server.internal.oidc;

import dev.fermata.identity.Actor;

/**
 * The claim with a user's groups.
 *
 * @param assumesNone whether a token without this claim means that its user is in no group
 */
public record GroupsClaim(String name, boolean assumesNone) {
    Actor addTo(Actor user, Login login) {
        Claims token = login.token();
        Actor actor = user.withGroups(token.texts(name));
        if ((token.has(name) || assumesNone) && !hasOverage(token)) {
            return actor;
        }
        Claims userInfo = login.userInfo().claims();
        actor = actor.withGroups(userInfo.texts(name));
        return userInfo.has(name) && !hasOverage(userInfo) ? actor : actor.withUnknownGroups();
    }

    /** Whether the claims say that the groups were too many to list, in the standard's way or in Entra's. */
    private boolean hasOverage(Claims claims) {
        return claims.has("_claim_names." + name) || (name.equals("groups") && claims.is("hasgroups", "true"));
    }
}
