package dev.fermata.internal.approval.ballot;

import com.google.common.collect.Maps;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the directory has said about some groups.
 *
 * @param partial the groups that may have more members than are listed
 * @param names every group that the directory has, if it can tell and one of the lists is empty
 */
public record GroupMembers(Map<String, List<String>> listed, Set<String> partial, Set<String> names) {
    public static final GroupMembers UNKNOWN = complete(Map.of());

    public static GroupMembers complete(Map<String, List<String>> members) {
        return new GroupMembers(members, Set.of(), Set.of());
    }

    /** Only these lists can settle who all are, or how many are left. */
    public Map<String, List<String>> complete() {
        return Maps.filterKeys(listed, group -> !partial.contains(group));
    }

    public List<String> of(String group) {
        return listed.getOrDefault(group, List.of());
    }

    /** Whether the group exists and has nobody in it now, which a misspelt name does not. */
    boolean isVacant(String group) {
        return names.contains(group) && List.of().equals(complete().get(group));
    }

    /** The sentence that suggests another name, or nothing. */
    public String suggestionFor(String group) {
        return names.contains(group) ? "" : Text.didYouMean(group, names);
    }
}
