package dev.fermata.internal.approval.ballot;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import java.util.List;
import java.util.Set;

/**
 * The user who acts on a suspension, with the groups and substitutions that were looked up beforehand.
 *
 * @param unknownGroups whether the user may be in more groups than {@code person} lists
 */
public record ActingUser(Person person, boolean admin, List<Representation> representations, boolean unknownGroups) {
    public ActingUser(Person person, boolean admin, List<Representation> representations) {
        this(person, admin, representations, false);
    }

    /** A substitute's right to vote for an absent person, with that person's groups from the directory. */
    public record Representation(RepresentedUser represented, Set<String> groups) {
        public Person absent() {
            return new Person(represented.absent(), groups);
        }
    }

    public static ActingUser of(Actor actor) {
        return new ActingUser(
                new Person(actor.id(), actor.groups()), actor.hasRole(Role.ADMIN), List.of(), actor.hasUnknownGroups());
    }

    public String id() {
        return person.id();
    }

    public ActingUser with(List<Representation> current) {
        return new ActingUser(person, admin, current, unknownGroups);
    }
}
