package dev.fermata.server.internal.oidc;

import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.Text;
import dev.fermata.server.Caller;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of the claims that say who somebody is, and the values that grant a role. */
public record ClaimMapping(
        String user,
        String groups,
        String roles,
        List<Grant> grants,
        @Nullable String tenant) {
    public static final ClaimMapping STANDARD = new ClaimMapping("sub", "groups", "roles", List.of(), null);

    public record Grant(Role role, String value) {}

    /** @throws InvalidInputException if the claims do not say it for certain */
    Caller callerOf(Map<String, Object> claims) {
        if (user.equals("email") && "false".equals(String.valueOf(claims.get("email_verified")))) {
            throw new InvalidInputException("The provider has not verified the mail address.");
        }
        if (claims.get("_claim_names") instanceof Map<?, ?> elsewhere && elsewhere.containsKey(groups)) {
            // To go on without them would let someone decide whom a group excludes.
            throw new InvalidInputException(
                    "The provider left the groups out of the token, as some do when there are many.");
        }
        Actor actor = Actor.of(text(claims, user)).withGroups(texts(claims, groups));
        for (Grant grant : grants) {
            actor = texts(claims, roles).contains(grant.value()) ? actor.withRole(grant.role()) : actor;
        }
        return Caller.of(tenant == null ? Tenant.DEFAULT : text(claims, tenant), actor);
    }

    private static String text(Map<String, Object> claims, String name) {
        List<String> values = texts(claims, name);
        if (values.size() != 1) {
            throw new InvalidInputException("The token must have one value in the claim " + Text.quote(name) + ".");
        }
        return values.get(0);
    }

    /** Providers write a list of one as a plain string. */
    private static List<String> texts(Map<String, Object> claims, String name) {
        Object value = find(claims, name);
        List<?> values =
                value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
        if (!values.stream().allMatch(item -> item instanceof String || item instanceof Long)) {
            throw new InvalidInputException(
                    "The claim " + Text.quote(name) + " must be a string or a list of strings.");
        }
        return values.stream().map(String::valueOf).toList();
    }

    /** The whole name comes first, since one such as {@code https://example.com/groups} has dots of its own. */
    private static @Nullable Object find(Map<?, ?> claims, String name) {
        int dot = name.indexOf('.');
        if (claims.containsKey(name) || dot < 0) {
            return claims.get(name);
        }
        return claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner
                ? find(inner, name.substring(dot + 1))
                : null;
    }
}
