package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Directory;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.mail.Addresses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The people listed in the configuration. Each tenant has people and groups of its own. A token can claim any group,
 * so a group's list is partial unless the configuration says otherwise.
 */
final class ConfiguredDirectory implements Directory {
    record Person(
            String id,
            @Nullable String tenant,
            List<String> groups,
            @Nullable String email) {}

    record Group(String name, @Nullable String tenant) {}

    private record Name(String tenant, String name) {}

    private final Map<Name, Person> people = new HashMap<>();
    private final SetMultimap<Name, String> members = HashMultimap.create();
    private final Set<Name> complete = new HashSet<>();

    void add(Person person) {
        String tenant = Checks.key("tenant", requireNonNullElse(person.tenant(), Tenant.DEFAULT));
        if (people.put(new Name(tenant, Checks.key("id", person.id())), person) != null) {
            throw new InvalidInputException(Text.quote(person.id()) + " is listed twice.");
        }
        if (person.email() != null && Addresses.parse(person.email()).isEmpty()) {
            throw new InvalidInputException("The email of " + Text.quote(person.id()) + " must be one address, but is "
                    + Text.quote(person.email()) + ".");
        }
        person.groups().forEach(group -> members.put(new Name(tenant, Checks.key("group", group)), person.id()));
    }

    /** Declares that nobody is in the group but the people who are listed with it. */
    void declareComplete(Group group) {
        Name name = new Name(requireNonNullElse(group.tenant(), Tenant.DEFAULT), group.name());
        if (!members.containsKey(name)) {

            throw new InvalidInputException(
                    "Nobody under \"people\" is in the group " + Text.quote(name.name()) + " of the tenant "
                            + Text.quote(name.tenant()) + "." + Text.didYouMean(name.name(), groups(name.tenant())));
        }
        complete.add(name);
    }

    @Override
    public boolean listsAllMembersOf(String tenant, String group) {
        return complete.contains(new Name(tenant, group));
    }

    @Override
    public Set<String> groups(String tenant) {
        return members.keySet().stream()
                .filter(name -> name.tenant().equals(tenant))
                .map(Name::name)
                .collect(toSet());
    }

    @Override
    public Set<String> groupsOf(String tenant, String user) {
        Person person = people.get(new Name(tenant, user));
        return person == null ? Set.of() : Set.copyOf(person.groups());
    }

    @Override
    public Set<String> membersOf(String tenant, String group) {
        return Set.copyOf(members.get(new Name(tenant, group)));
    }

    @Override
    public Optional<String> addressOf(String tenant, String user) {
        return Optional.ofNullable(people.get(new Name(tenant, user))).map(Person::email);
    }
}
