package dev.fermata.internal.approval.ballot;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules on who may vote, apart from who is asked. Stored as JSON. Group members are resolved when the approval
 * opens, so that a decision or a timeout needs no directory.
 *
 * @param members of the groups from which this or a later level takes a fixed list of voters
 * @param removed users whom an admin has removed from the voters
 * @param removedGroups groups that an admin has removed; kept only to recognise a repeated call
 * @param initiator who votes only where they are asked by name; null if there is none, or the rules allow them
 * @param exclusionIncomplete whether an excluded group may have members whom the directory does not list
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Eligibility(
        Map<String, List<String>> members,
        Set<String> excludedUsers,
        Set<String> excludedGroups,
        Set<String> removed,
        Set<String> removedGroups,
        boolean overridesForbidden,
        @Nullable String initiator,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean exclusionIncomplete) {
    public static final Eligibility OPEN = excluding(Set.of(), Set.of(), false);

    /** Empty collections are not stored, and so are read back as null. */
    public Eligibility {
        members = members == null ? Map.of() : ImmutableSortedMap.copyOf(members);
        excludedUsers = sorted(excludedUsers);
        excludedGroups = sorted(excludedGroups);
        removed = sorted(removed);
        removedGroups = sorted(removedGroups);
    }

    public static Eligibility excluding(Set<String> users, Set<String> groups, boolean overridesForbidden) {
        return new Eligibility(Map.of(), users, groups, Set.of(), Set.of(), overridesForbidden, null, false);
    }

    public boolean excludes(Person person) {
        return excludedUsers.contains(person.id()) || person.groups().stream().anyMatch(excludedGroups::contains);
    }

    public Eligibility withMembers(Map<String, List<String>> known) {
        return new Eligibility(
                known,
                excludedUsers,
                excludedGroups,
                removed,
                removedGroups,
                overridesForbidden,
                initiator,
                exclusionIncomplete);
    }

    public Eligibility withRemoved(Set<String> users, Set<String> groups) {
        return new Eligibility(
                members,
                excludedUsers,
                excludedGroups,
                users,
                groups,
                overridesForbidden,
                initiator,
                exclusionIncomplete);
    }

    public Eligibility restricting(@Nullable String user) {
        return new Eligibility(
                members,
                excludedUsers,
                excludedGroups,
                removed,
                removedGroups,
                overridesForbidden,
                user,
                exclusionIncomplete);
    }

    public Eligibility withIncompleteExclusion(boolean incomplete) {
        return new Eligibility(
                members,
                excludedUsers,
                excludedGroups,
                removed,
                removedGroups,
                overridesForbidden,
                initiator,
                incomplete);
    }

    public boolean isInitiator(String user) {
        return Identities.same(user, initiator);
    }

    private static Set<String> sorted(@Nullable Set<String> ids) {
        return ids == null ? Set.of() : Identities.setOf(ids);
    }
}
