package dev.fermata.internal.ballot;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What decides who may vote, apart from who is asked. The directory's part is resolved when the approval opens, so that
 * deciding and expiring need nothing but this.
 *
 * @param members of the groups that this or a later level fixes its voters from
 * @param removed taken off the vote by an admin
 * @param removedGroups likewise, and kept only to recognise a repeat
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Roll(
        Map<String, List<String>> members,
        Set<String> excludedUsers,
        Set<String> excludedGroups,
        Set<String> removed,
        Set<String> removedGroups,
        boolean overridesForbidden) {
    public static final Roll OPEN = excluding(Set.of(), Set.of(), false);

    /** What is empty is not stored, and so is read as null. */
    public Roll(
            @Nullable Map<String, List<String>> members,
            @Nullable Set<String> excludedUsers,
            @Nullable Set<String> excludedGroups,
            @Nullable Set<String> removed,
            @Nullable Set<String> removedGroups,
            boolean overridesForbidden) {
        this.members = members == null ? Map.of() : ImmutableSortedMap.copyOf(members);
        this.excludedUsers = sorted(excludedUsers);
        this.excludedGroups = sorted(excludedGroups);
        this.removed = sorted(removed);
        this.removedGroups = sorted(removedGroups);
        this.overridesForbidden = overridesForbidden;
    }

    public static Roll excluding(Set<String> users, Set<String> groups, boolean overridesForbidden) {
        return new Roll(Map.of(), users, groups, Set.of(), Set.of(), overridesForbidden);
    }

    public boolean excludes(Person person) {
        return excludedUsers.contains(person.id()) || !Collections.disjoint(excludedGroups, person.groups());
    }

    public Roll withMembers(Map<String, List<String>> known) {
        return new Roll(known, excludedUsers, excludedGroups, removed, removedGroups, overridesForbidden);
    }

    public Roll withRemoved(Set<String> users, Set<String> groups) {
        return new Roll(members, excludedUsers, excludedGroups, users, groups, overridesForbidden);
    }

    private static Set<String> sorted(@Nullable Set<String> ids) {
        return ids == null ? Set.of() : ImmutableSortedSet.copyOf(ids);
    }
}
