package dev.fermata.identity;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Your organisation's people and groups. Fermata asks it outside any transaction of its own, from many threads at once,
 * and keeps no cache. Give its calls a timeout.
 *
 * <p>When you cannot answer, throw. The look-up is then retried, and never read as "nobody". Return an empty set only
 * for a person who is in no group, or a group that has no members.
 */
public interface Directory {
    /** Asked whenever someone reads or acts on a suspension. They are also in the groups that their actor has. */
    Set<String> groupsOf(String tenant, String user) throws Exception;

    /** Asked for each group that an approval asks or excludes, when it opens and when an admin changes its voters. */
    Set<String> membersOf(String tenant, String group) throws Exception;

    /**
     * Whether {@link #membersOf} has everyone in the group, which it does by default. Return false if people can also
     * have the group on their {@link Actor}. Such a list is never used to decide who "all" are, or that too few voters
     * are left.
     */
    default boolean listsAllMembersOf(String tenant, String group) throws Exception {
        return true;
    }

    /**
     * The names of all groups; none by default. Asked only when {@link #membersOf} finds nobody. An approval skips
     * an empty group that is named here. It refuses any other, and suggests the nearest of these names.
     */
    default Set<String> groups(String tenant) throws Exception {
        return Set.of();
    }

    /**
     * Where the user's mail goes, such as {@code mia@example.com}; nowhere by default. Asked for each mail, and
     * whenever its link is opened. A link stops working when the address changes, so return nothing for someone who has
     * left.
     */
    default Optional<String> addressOf(String tenant, String user) throws Exception {
        return Optional.empty();
    }

    /** A directory that never changes, is the same for every tenant, and has no addresses. */
    static Directory of(Map<String, ? extends Collection<String>> membersByGroup) {
        return of(membersByGroup, Map.of());
    }

    /** Like {@link #of(Map)}, with mail addresses. */
    static Directory of(Map<String, ? extends Collection<String>> membersByGroup, Map<String, String> addressByUser) {
        return new FixedDirectory(membersByGroup, addressByUser);
    }
}
