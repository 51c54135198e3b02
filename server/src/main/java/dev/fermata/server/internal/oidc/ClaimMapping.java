package dev.fermata.server.internal.oidc;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names of the claims that identify a caller, and the values that grant a role.
 *
 * @param user null if the operator has configured none
 */
public record ClaimMapping(
        @Nullable UserClaims user,
        GroupsClaim groups,
        String roles,
        List<Grant> grants,
        @Nullable String tenant) {
    public static final ClaimMapping STANDARD =
            new ClaimMapping(null, new GroupsClaim("groups", false), "roles", List.of(), null);

    public record Grant(Role role, String value) {}

    /**
     * @throws InvalidInputException if the claims do not identify the caller unambiguously
     * @throws UnavailableException if only the user-info endpoint could name the user, and it is down
     */
    Caller callerOf(Login login) {
        Claims token = login.token();
        String tenantName = tenant == null ? Tenant.DEFAULT : token.text(tenant);
        Actor actor = groups.addTo(
                Actor.of(requireNonNullElse(user, UserClaims.SUBJECT).idOf(login)), login);
        for (Grant grant : grants) {
            actor = token.texts(roles).contains(grant.value()) ? actor.withRole(grant.role()) : actor;
        }
        return Caller.of(tenantName, actor);
    }
}
