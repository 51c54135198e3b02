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
 * What a signed-in browser's cookie holds.
 *
 * @param token is looked up again for each request, so that the session ends when it is revoked
 * @param person who signed in by a method that has no token
 */
record BrowserSession(
        String csrf, @Nullable String token, @Nullable Person person) {
    static final String COOKIE = "session";
    static final Duration LIFE = Duration.ofHours(12);

    /** @param groupsAreKnown a cookie that does not say so counts as not knowing them */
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
