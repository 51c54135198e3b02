package dev.fermata.internal.ballot;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import java.util.List;
import java.util.Set;

/**
 * Who acts on a suspension, with all that was looked up about them beforehand.
 *
 * @param unknownGroups whether they may be in groups besides the person's
 */
public record Party(Person person, boolean admin, List<Mandate> mandates, boolean unknownGroups) {
    public Party(Person person, boolean admin, List<Mandate> mandates) {
        this(person, admin, mandates, false);
    }

    /** The right to vote for an absent person, whose groups are the directory's. */
    public record Mandate(StandIn standIn, Set<String> groups) {
        public Person absent() {
            return new Person(standIn.absent(), groups);
        }
    }

    public static Party of(Actor actor) {
        return new Party(
                new Person(actor.id(), actor.groups()), actor.hasRole(Role.ADMIN), List.of(), actor.hasUnknownGroups());
    }

    public String id() {
        return person.id();
    }

    public Party with(List<Mandate> held) {
        return new Party(person, admin, held, unknownGroups);
    }
}
