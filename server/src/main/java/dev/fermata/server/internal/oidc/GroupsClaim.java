package dev.fermata.server.internal.oidc;

import dev.fermata.identity.Actor;

/**
 * The claim with a user's groups.
 *
 * @param assumesNone whether a token that simply lacks it means that its user is in no group
 */
public record GroupsClaim(String name, boolean assumesNone) {
    Actor addTo(Actor user, Login login) {
        Claims token = login.token();
        Actor actor = user.withGroups(token.texts(name));
        if ((token.has(name) || assumesNone) && !leavesOut(token)) {
            return actor;
        }
        Claims more = login.userInfo().claims();
        actor = actor.withGroups(more.texts(name));
        return more.has(name) && !leavesOut(more) ? actor : actor.withUnknownGroups();
    }

    /** The standard's mark and Entra's for groups that were too many to list. */
    private boolean leavesOut(Claims claims) {
        return claims.has("_claim_names." + name) || (name.equals("groups") && claims.is("hasgroups", "true"));
    }
}
