package dev.fermata.identity;

import com.google.common.collect.Sets;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A person or a program that your application has authenticated. Fermata trusts what it says, so never build one
 * from a request body. A rule that grants compares ids exactly. One that forbids or counts ignores letter case, Unicode
 * form and surrounding space. Immutable.
 */
public final class Actor {
    private final String id;
    private final Set<String> groups;
    private final Set<Role> roles;
    private final boolean unknownGroups;

    private Actor(String id, Set<String> groups, Set<Role> roles, boolean unknownGroups) {
        this.id = id;
        this.groups = Set.copyOf(groups);
        this.roles = Set.copyOf(roles);
        this.unknownGroups = unknownGroups;
    }

    /**
     * An actor with no groups and no roles.
     *
     * @throws InvalidInputException if the id is empty or longer than 255 bytes
     */
    public static Actor of(String id) {
        return new Actor(Checks.key("user", id), Set.of(), Set.of(), false);
    }

    /** This actor, also in these groups. */
    public Actor withGroups(String... more) {
        return withGroups(Arrays.asList(more));
    }

    /** This actor, also in these groups. */
    public Actor withGroups(Collection<String> more) {
        Set<String> all = new HashSet<>(groups);
        more.forEach(group -> all.add(Checks.key("group", group)));
        return new Actor(id, all, roles, unknownGroups);
    }

    /**
     * This actor, who may be in groups that neither it nor the directory names, as when their token does not list them.
     * An approval that excludes any group excludes them, and says why.
     */
    public Actor withUnknownGroups() {
        return new Actor(id, groups, roles, true);
    }

    /** This actor, also with this role. */
    public Actor withRole(Role role) {
        return new Actor(id, groups, Sets.union(roles, Set.of(role)), unknownGroups);
    }

    public String id() {
        return id;
    }

    public Set<String> groups() {
        return groups;
    }

    public boolean hasUnknownGroups() {
        return unknownGroups;
    }

    /** The roles that were given, without those that they imply. */
    public Set<Role> roles() {
        return roles;
    }

    /** Whether the actor has the role. An admin has every role within their tenant, which leaves out the monitor's. */
    public boolean hasRole(Role role) {
        return roles.contains(role) || (role != Role.MONITOR && roles.contains(Role.ADMIN));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Actor actor
                && id.equals(actor.id)
                && groups.equals(actor.groups)
                && roles.equals(actor.roles)
                && unknownGroups == actor.unknownGroups;
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, groups, roles, unknownGroups);
    }

    @Override
    public String toString() {
        return id;
    }
}
