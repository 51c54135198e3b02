package dev.fermata.identity;

import com.google.common.collect.ImmutableSetMultimap;
import dev.fermata.internal.text.Checks;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

final class FixedDirectory implements Directory {
    private final ImmutableSetMultimap<String, String> members;

    FixedDirectory(Map<String, ? extends Collection<String>> membersByGroup) {
        ImmutableSetMultimap.Builder<String, String> all = ImmutableSetMultimap.builder();
        membersByGroup.forEach(
                (group, users) -> users.forEach(user -> all.put(Checks.key("group", group), Checks.key("user", user))));
        members = all.build();
    }

    @Override
    public Set<String> groupsOf(String tenant, String user) {
        return members.inverse().get(user);
    }

    @Override
    public Set<String> membersOf(String tenant, String group) {
        return members.get(group);
    }
}
