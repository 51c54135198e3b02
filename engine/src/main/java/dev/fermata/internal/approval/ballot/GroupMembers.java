package dev.fermata.internal.approval.ballot;

import com.google.common.collect.Maps;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The directory's answers about some groups.
 *
 * @param partial the groups that may have more members than are listed
 * @param names all groups of the directory; looked up only if a list is empty, and empty if it cannot list them
 */
public record GroupMembers(Map<String, List<String>> listed, Set<String> partial, Set<String> names) {
    public static final GroupMembers UNKNOWN = complete(Map.of());

    public static GroupMembers complete(Map<String, List<String>> members) {
        return new GroupMembers(members, Set.of(), Set.of());
    }

    /** The lists that are complete. Only these can define a quorum of "all", or show that too few voters are left. */
    public Map<String, List<String>> complete() {
        return Maps.filterKeys(listed, group -> !partial.contains(group));
    }

    public List<String> of(String group) {
        return listed.getOrDefault(group, List.of());
    }

    /** Whether the group exists and is empty, as opposed to being a misspelt name. */
    boolean isVacant(String group) {
        return names.contains(group) && List.of().equals(complete().get(group));
    }

    /** The sentence that suggests another name, or nothing. */
    public Localizable suggestionFor(String group) {
        return names.contains(group) ? Localizable.EMPTY : Text.suggestion(group, names);
    }
}
