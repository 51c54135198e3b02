package dev.fermata.internal.approval.ballot;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import java.util.List;
import java.util.Set;

/**
 * Who acts on a suspension, with all that was looked up about them beforehand.
 *
 * @param unknownGroups whether they may be in groups besides the person's
 */
public record ActingUser(Person person, boolean admin, List<Representation> mandates, boolean unknownGroups) {
    public ActingUser(Person person, boolean admin, List<Representation> mandates) {
        this(person, admin, mandates, false);
    }

    /** The right to vote for an absent person, whose groups are the directory's. */
    public record Representation(RepresentedUser standIn, Set<String> groups) {
        public Person absent() {
            return new Person(standIn.absent(), groups);
        }
    }

    public static ActingUser of(Actor actor) {
        return new ActingUser(
                new Person(actor.id(), actor.groups()), actor.hasRole(Role.ADMIN), List.of(), actor.hasUnknownGroups());
    }

    public String id() {
        return person.id();
    }

    public ActingUser with(List<Representation> held) {
        return new ActingUser(person, admin, held, unknownGroups);
    }
}
