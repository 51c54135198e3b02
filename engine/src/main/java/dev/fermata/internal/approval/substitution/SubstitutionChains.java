package dev.fermata.internal.approval.substitution;

import static dev.fermata.error.Localizable.text;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Validates a new substitution against the stored ones. At any moment a person has at most one substitute and there is
 * no cycle, so the substitutions form trees. The person at the root represents all the others.
 */
public final class SubstitutionChains {
    private final ListMultimap<String, SubstitutionRow> byAbsent;
    private final ListMultimap<String, SubstitutionRow> bySubstitute;

    /** Takes every active or upcoming substitution of the trees that the new one would join. */
    public SubstitutionChains(Collection<SubstitutionRow> stored) {
        this.byAbsent = Multimaps.index(stored, SubstitutionRow::absent);
        this.bySubstitute = Multimaps.index(stored, SubstitutionRow::substitute);
    }

    /**
     * Follows links in one direction up to the longest chain allowed, and adds each person reached to {@code people}.
     *
     * @return the links that it has followed
     */
    public static List<SubstitutionRow> follow(
            Set<String> people,
            Function<Set<String>, List<SubstitutionRow>> links,
            Function<SubstitutionRow, String> farEnd) {
        List<SubstitutionRow> followed = new ArrayList<>();
        Set<String> level = Set.copyOf(people);
        for (int distance = 0; distance < Limits.SUBSTITUTE_CHAIN && !level.isEmpty(); distance++) {
            Set<String> next = new HashSet<>();
            for (SubstitutionRow row : links.apply(level)) {
                followed.add(row);
                if (people.add(farEnd.apply(row))) {
                    next.add(farEnd.apply(row));
                }
            }
            level = next;
        }
        return followed;
    }

    /** Throws unless the rules hold throughout the new one's period. */
    public void requireRoomFor(SubstitutionRow added) {
        requireNoOverlap(added);
        // A tree grows only when a substitution begins.
        Stream.concat(Stream.of(added), byAbsent.values().stream())
                .map(SubstitutionRow::from)
                .filter(added::covers)
                .distinct()
                .sorted()
                .forEach(moment -> requireValidAt(moment, added));
    }

    private void requireNoOverlap(SubstitutionRow added) {
        List<SubstitutionRow> others = byAbsent.get(added.absent());
        for (SubstitutionRow other : others) {
            if (other.overlaps(added)) {
                throw new InvalidInputException(text(
                        "substitution.overlaps",
                        Text.quote(added.absent()),
                        Text.quote(other.substitute()),
                        other.from(),
                        other.until(),
                        other.id()));
            }
        }
        if (others.size() >= Limits.SUBSTITUTIONS_PER_PERSON) {
            throw new InvalidInputException(text("substitution.tooMany", Text.quote(added.absent()), others.size()));
        }
    }

    private void requireValidAt(Instant moment, SubstitutionRow added) {
        List<String> chain = chainFrom(added, moment);
        List<Integer> represented = distancesToRepresented(added.absent(), moment);
        int links = (represented.isEmpty() ? 0 : Collections.max(represented)) + chain.size() - 1;
        if (links > Limits.SUBSTITUTE_CHAIN) {
            throw new InvalidInputException(text("substitution.chainTooLong", moment, links, Limits.SUBSTITUTE_CHAIN));
        }
        String root = chain.get(chain.size() - 1);
        int people = distancesToRepresented(root, moment).size() + 1 + represented.size();
        if (people > Limits.REPRESENTED_USERS) {
            throw new InvalidInputException(text(
                    "substitution.tooManyRepresented", moment, Text.quote(root), people, Limits.REPRESENTED_USERS));
        }
    }

    /** The absent person, their new substitute, that one's substitute, and so on. Throws on a cycle. */
    private List<String> chainFrom(SubstitutionRow added, Instant moment) {
        List<String> people = new ArrayList<>(List.of(added.absent()));
        for (Optional<SubstitutionRow> link = Optional.of(added); link.isPresent(); ) {
            String next = link.get().substitute();
            boolean isCycle = people.contains(next);
            people.add(next);
            if (isCycle) {
                throw new InvalidInputException(text(
                        "substitution.cycle",
                        moment,
                        people.stream().map(Text::quote).collect(joining(" -> "))));
            }
            link = byAbsent.get(next).stream().filter(row -> row.covers(moment)).findAny();
        }
        return people;
    }

    /** How many links away each user is whom the person represents. Nearest first. */
    private List<Integer> distancesToRepresented(String person, Instant moment) {
        List<Integer> distances = new ArrayList<>();
        List<String> level = List.of(person);
        for (int distance = 1; distance <= Limits.SUBSTITUTE_CHAIN; distance++) {
            level = level.stream()
                    .flatMap(each -> bySubstitute.get(each).stream())
                    .filter(row -> row.covers(moment))
                    .map(SubstitutionRow::absent)
                    .toList();
            distances.addAll(Collections.nCopies(level.size(), distance));
        }
        return distances;
    }
}
