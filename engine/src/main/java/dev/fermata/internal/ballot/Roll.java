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
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Roll(
        Map<String, List<String>> members,
        Set<String> excludedUsers,
        Set<String> excludedGroups,
        Set<String> removed,
        boolean overridesForbidden) {
    public static final Roll OPEN = new Roll(Map.of(), Set.of(), Set.of(), Set.of(), false);

    /** What is empty is not stored, and so is read as null. */
    public Roll(
            @Nullable Map<String, List<String>> members,
            @Nullable Set<String> excludedUsers,
            @Nullable Set<String> excludedGroups,
            @Nullable Set<String> removed,
            boolean overridesForbidden) {
        this.members = members == null ? Map.of() : ImmutableSortedMap.copyOf(members);
        this.excludedUsers = sorted(excludedUsers);
        this.excludedGroups = sorted(excludedGroups);
        this.removed = sorted(removed);
        this.overridesForbidden = overridesForbidden;
    }

    public boolean excludes(Person person) {
        return excludedUsers.contains(person.id()) || !Collections.disjoint(excludedGroups, person.groups());
    }

    public Roll withMembers(Map<String, List<String>> known) {
        return new Roll(known, excludedUsers, excludedGroups, removed, overridesForbidden);
    }

    public Roll withRemoved(Set<String> users) {
        return new Roll(members, excludedUsers, excludedGroups, users, overridesForbidden);
    }

    private static Set<String> sorted(@Nullable Set<String> ids) {
        return ids == null ? Set.of() : ImmutableSortedSet.copyOf(ids);
    }
}
