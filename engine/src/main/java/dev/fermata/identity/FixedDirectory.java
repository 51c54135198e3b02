package dev.fermata.identity;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.ImmutableSetMultimap;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

final class FixedDirectory implements Directory {
    private final ImmutableSetMultimap<String, String> members;
    private final Set<String> groups;
    private final Map<String, String> addresses;

    FixedDirectory(Map<String, ? extends Collection<String>> membersByGroup, Map<String, String> addressByUser) {
        ImmutableSetMultimap.Builder<String, String> all = ImmutableSetMultimap.builder();
        membersByGroup.forEach(
                (group, users) -> users.forEach(user -> all.put(Checks.key("group", group), Checks.key("user", user))));
        members = all.build();
        groups = Set.copyOf(membersByGroup.keySet());
        addressByUser.forEach((user, address) ->
                Checks.key(text("value.subject.address", Text.quote(Checks.key("user", user))), address));
        addresses = Map.copyOf(addressByUser);
    }

    @Override
    public Set<String> groupsOf(String tenant, String user) {
        return members.inverse().get(user);
    }

    @Override
    public Set<String> membersOf(String tenant, String group) {
        return members.get(group);
    }

    @Override
    public Set<String> groups(String tenant) {
        return groups;
    }

    @Override
    public Optional<String> addressOf(String tenant, String user) {
        return Optional.ofNullable(addresses.get(user));
    }
}
