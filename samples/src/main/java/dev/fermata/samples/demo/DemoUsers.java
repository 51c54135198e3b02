package dev.fermata.samples.demo;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.identity.Role;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The demo's users. Their tokens are no secret, which is why the demo listens on loopback only. */
@SuppressWarnings("ImmutableEnumChecker") // A Caller is immutable.
enum DemoUsers {
    ADMIN(Actor.of("admin").withRole(Role.ADMIN)),
    REQUESTER(Actor.of("requester").withRole(Role.STARTER)),
    MANAGER(Actor.of("manager").withGroups("managers").withRole(Role.STARTER)),
    FINANCE_1(Actor.of("finance-1").withGroups("finance")),
    FINANCE_2(Actor.of("finance-2").withGroups("finance")),
    FINANCE_3(Actor.of("finance-3").withGroups("finance")),
    OTHER_ADMIN("other", Actor.of("admin").withRole(Role.ADMIN));

    private final Caller caller;

    DemoUsers(Actor actor) {
        this(Tenant.DEFAULT, actor);
    }

    DemoUsers(String tenant, Actor actor) {
        this.caller = Caller.of(tenant, actor);
    }

    static Authenticator authenticator() {
        Map<String, Caller> callers = Arrays.stream(values()).collect(toMap(DemoUsers::token, member -> member.caller));
        return Authenticator.ofTokens(callers);
    }

    /** Each tenant's own people, in the groups that their tokens carry. */
    static Directory directory() {
        return new Directory() {
            @Override
            public Set<String> groupsOf(String tenant, String user) {
                return actorsIn(tenant)
                        .filter(actor -> actor.id().equals(user))
                        .flatMap(actor -> actor.groups().stream())
                        .collect(toSet());
            }

            @Override
            public Set<String> membersOf(String tenant, String group) {
                return actorsIn(tenant)
                        .filter(actor -> actor.groups().contains(group))
                        .map(Actor::id)
                        .collect(toSet());
            }

            @Override
            public Set<String> groups(String tenant) {
                return Arrays.stream(values())
                        .flatMap(member -> member.actor().groups().stream())
                        .collect(toSet());
            }

            @Override
            public Optional<String> addressOf(String tenant, String user) {
                String domain = tenant.equals(Tenant.DEFAULT) ? "example.com" : tenant + ".example.com";
                return Optional.of(user + "@" + domain);
            }
        };
    }

    private static Stream<Actor> actorsIn(String tenant) {
        return Arrays.stream(values())
                .filter(member -> member.caller.tenant().equals(tenant))
                .map(DemoUsers::actor);
    }

    static List<String> tokens() {
        return Arrays.stream(values()).map(DemoUsers::token).toList();
    }

    /** The manager reviews everyone's expenses but their own. */
    static String managerOf(String user) {
        DemoUsers reviewer = user.equals(MANAGER.actor().id()) ? ADMIN : MANAGER;
        return reviewer.actor().id();
    }

    /** Such as {@code demo-finance-1}. */
    String token() {
        return "demo-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Actor actor() {
        return caller.actor();
    }
}
