package dev.fermata.identity;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The users and groups who are asked or excluded: at most 1,000. Immutable.
 *
 * <p>Every factory throws {@link InvalidInputException} if an id is empty or too long.
 */
public final class Assignees {
    private final List<String> users;
    private final List<String> groups;

    private Assignees(List<String> users, List<String> groups) {
        this.users = users;
        this.groups = groups;
    }

    /** One person, by the id that their {@link Actor} has. */
    public static Assignees user(String id) {
        return of(Collections.singleton(id), List.of());
    }

    /** The members of one group. */
    public static Assignees group(String id) {
        return of(List.of(), Collections.singleton(id));
    }

    /**
     * These users and the members of these groups. A null collection is an empty one. A level must ask someone, but an
     * exclusion may name nobody.
     */
    @JsonCreator
    public static Assignees of(
            @JsonProperty("users") @Nullable Collection<String> users,
            @JsonProperty("groups") @Nullable Collection<String> groups) {
        Assignees assignees = new Assignees(checked("user", users), checked("group", groups));
        Checks.range(
                text("value.subject.assigneeCount"),
                assignees.users.size() + assignees.groups.size(),
                0,
                Limits.ASSIGNEES);
        return assignees;
    }

    /** Everyone here, and the others too. */
    public Assignees and(Assignees others) {
        return of(
                Stream.concat(users.stream(), others.users.stream()).toList(),
                Stream.concat(groups.stream(), others.groups.stream()).toList());
    }

    @JsonProperty
    public List<String> users() {
        return users;
    }

    @JsonProperty
    public List<String> groups() {
        return groups;
    }

    @JsonIgnore
    public boolean isEmpty() {
        return users.isEmpty() && groups.isEmpty();
    }

    /** Whether the actor is named, or is in a group that is named. */
    public boolean includes(Actor actor) {
        return users.contains(actor.id()) || !Collections.disjoint(actor.groups(), groups);
    }

    private static List<String> checked(String what, @Nullable Collection<String> ids) {
        return ids == null
                ? List.of()
                : ids.stream().map(id -> Checks.key(what, id)).distinct().toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Assignees that && users.equals(that.users) && groups.equals(that.groups);
    }

    @Override
    public int hashCode() {
        return Objects.hash(users, groups);
    }

    @Override
    public String toString() {
        return "users " + users + ", groups " + groups;
    }
}
