package dev.fermata.internal.ballot;

import com.google.common.collect.Sets;
import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Level;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The way from one level to the next. It passes over a level whose quorum cannot be met. */
public final class Ladder {
    /** A level that can be decided, and its place among the levels. */
    public record Opening(int level, Electorate electorate) {}

    private Ladder() {}

    /** The first level of a round. */
    public static Electorate first(Level level, Roll roll, int returns) {
        return new Electorate(
                level.ask(),
                Ballot.opening(roll.withRemoved(Set.of(), Set.of()), returns).with(level.quorum()));
    }

    /** The level after an escalation. */
    public static Electorate next(Electorate below, Level level) {
        Ballot old = below.ballot();
        Roll roll = old.roll()
                .withRemoved(
                        level.keepsPeople()
                                ? Sets.difference(
                                        old.roll().removed(),
                                        Identities.setOf(level.ask().users()))
                                : Set.of(),
                        Set.of());
        Assignees ask = level.keepsPeople() ? below.ask().and(level.ask()) : level.ask();
        Ballot ballot = Ballot.opening(roll, old.returns())
                .with(level.quorum())
                .withDelegations(level.keepsPeople() ? old.delegations() : List.of());
        // A vote that was cast for someone counts two people out, and this level may need them both.
        List<Vote> kept = level.keepsVotes()
                ? old.votes().stream()
                        .filter(Vote::approves)
                        .filter(Vote::isInPerson)
                        .toList()
                : List.of();
        for (int count = kept.size(); count > 0; count--) {
            Electorate above = new Electorate(ask, ballot.withVotes(kept.subList(0, count)));
            if (above.missing() > 0 && (!above.isFixed() || above.isWithinReach())) {
                return above;
            }
        }
        return new Electorate(ask, ballot);
    }

    /** The first level that a round can open at. */
    public static Optional<Opening> start(List<Level> levels, Roll roll, int returns) {
        Electorate first = first(levels.get(0), roll, returns);
        return first.isWithinReach() ? Optional.of(new Opening(0, first)) : after(first, levels, 0);
    }

    /** The first level above this one that can be decided. Kept votes have no bearing on which that is. */
    public static Optional<Opening> after(Electorate present, List<Level> levels, int index) {
        Electorate level = present;
        for (int i = index + 1; i < levels.size(); i++) {
            level = next(level, levels.get(i));
            if (level.withoutVotes().isWithinReach()) {
                return Optional.of(new Opening(i, level));
            }
        }
        return Optional.empty();
    }
}
