package dev.fermata.server.internal.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of a signed-in browser's cookie.
 *
 * @param token is authenticated again for each request, so that the session ends when it is revoked
 * @param person the user, if they signed in by a method without a token
 */
record BrowserSession(
        String csrf, @Nullable String token, @Nullable Person person) {
    static final String COOKIE = "session";
    static final Duration LIFETIME = Duration.ofHours(12);

    /** @param groupsAreKnown false also for a cookie without this field */
    record Person(String tenant, String id, Set<String> groups, boolean groupsAreKnown, List<Role> roles) {
        Caller toCaller() {
            Actor actor = Actor.of(id).withGroups(groups);
            for (Role role : roles) {
                actor = actor.withRole(role);
            }
            return Caller.of(tenant, groupsAreKnown ? actor : actor.withUnknownGroups());
        }
    }

    static BrowserSession ofToken(String token) {
        return new BrowserSession(Sealer.randomText(), token, null);
    }

    static BrowserSession of(Caller caller) {
        Actor actor = caller.actor();
        List<Role> roles = Arrays.stream(Role.values()).filter(actor::hasRole).toList();
        return new BrowserSession(
                Sealer.randomText(),
                null,
                new Person(caller.tenant(), actor.id(), actor.groups(), !actor.hasUnknownGroups(), roles));
    }

    Optional<Caller> caller(Authenticator authenticator) {
        return token != null
                ? authenticator.authenticate(token)
                : Optional.ofNullable(person).map(Person::toCaller);
    }

    boolean hasCsrf(String offered) {
        return MessageDigest.isEqual(csrf.getBytes(UTF_8), offered.getBytes(UTF_8));
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return "BrowserSession";
    }
}
