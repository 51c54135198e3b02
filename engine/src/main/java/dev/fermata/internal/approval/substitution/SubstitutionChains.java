package dev.fermata.internal.approval.substitution;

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
 * Judges a new substitution among those that are stored. At any moment a person has at most one substitute and there is
 * no cycle, so the substitutions form trees. The person at the root stands in for all the others.
 */
public final class SubstitutionChains {
    private final ListMultimap<String, SubstitutionRow> given;
    private final ListMultimap<String, SubstitutionRow> held;

    /** Takes every active or upcoming substitution of the trees that the new one would join. */
    public SubstitutionChains(Collection<SubstitutionRow> stored) {
        this.given = Multimaps.index(stored, SubstitutionRow::absent);
        this.held = Multimaps.index(stored, SubstitutionRow::substitute);
    }

    /**
     * Follows links in one direction for the length of a chain, and adds whom it meets to the people.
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
        requireNoSecond(added);
        // A tree grows only when a substitution begins.
        Stream.concat(Stream.of(added), given.values().stream())
                .map(SubstitutionRow::from)
                .filter(added::covers)
                .distinct()
                .sorted()
                .forEach(moment -> requireRoomAt(moment, added));
    }

    private void requireNoSecond(SubstitutionRow added) {
        List<SubstitutionRow> others = given.get(added.absent());
        for (SubstitutionRow other : others) {
            if (other.overlaps(added)) {
                throw new InvalidInputException(Text.quote(added.absent()) + " already has the substitute "
                        + Text.quote(other.substitute()) + " from " + other.from() + " until " + other.until()
                        + ". End the substitution " + other.id() + " first, or choose another period.");
            }
        }
        if (others.size() >= Limits.SUBSTITUTIONS_PER_PERSON) {
            throw new InvalidInputException(Text.quote(added.absent()) + " has " + others.size()
                    + " active or upcoming substitutes, which is the limit. End one first.");
        }
    }

    private void requireRoomAt(Instant moment, SubstitutionRow added) {
        List<String> onward = onwardFrom(added, moment);
        List<Integer> behind = distancesBehind(added.absent(), moment);
        int links = (behind.isEmpty() ? 0 : Collections.max(behind)) + onward.size() - 1;
        if (links > Limits.SUBSTITUTE_CHAIN) {
            throw new InvalidInputException("At " + moment + " this would make a chain of " + links
                    + " substitutes; the limit is " + Limits.SUBSTITUTE_CHAIN + ". Name someone who is present then.");
        }
        String root = onward.get(onward.size() - 1);
        int people = distancesBehind(root, moment).size() + 1 + behind.size();
        if (people > Limits.STAND_INS) {
            throw new InvalidInputException("At " + moment + " " + Text.quote(root) + " would stand in for " + people
                    + " people; the limit is " + Limits.STAND_INS + ". Name someone else.");
        }
    }

    /** The absent person, their new substitute, that one's substitute, and so on. Throws if it comes full circle. */
    private List<String> onwardFrom(SubstitutionRow added, Instant moment) {
        List<String> people = new ArrayList<>(List.of(added.absent()));
        for (Optional<SubstitutionRow> link = Optional.of(added); link.isPresent(); ) {
            String next = link.get().substitute();
            boolean isCycle = people.contains(next);
            people.add(next);
            if (isCycle) {
                throw new InvalidInputException("At " + moment + " the substitutes would form a cycle: "
                        + people.stream().map(Text::quote).collect(joining(" -> "))
                        + ". Name someone else, or choose another period.");
            }
            link = given.get(next).stream().filter(row -> row.covers(moment)).findAny();
        }
        return people;
    }

    /** For each one whom the person stands in for, how many links away they are. Nearest first. */
    private List<Integer> distancesBehind(String person, Instant moment) {
        List<Integer> distances = new ArrayList<>();
        List<String> level = List.of(person);
        for (int distance = 1; distance <= Limits.SUBSTITUTE_CHAIN; distance++) {
            level = level.stream()
                    .flatMap(each -> held.get(each).stream())
                    .filter(row -> row.covers(moment))
                    .map(SubstitutionRow::absent)
                    .toList();
            distances.addAll(Collections.nCopies(level.size(), distance));
        }
        return distances;
    }
}
