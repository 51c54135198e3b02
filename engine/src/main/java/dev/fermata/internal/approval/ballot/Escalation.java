package dev.fermata.internal.approval.ballot;

import com.google.common.collect.Sets;
import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Level;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out the voters of the next level, skipping any level whose quorum cannot be met. */
public final class Escalation {
    /** A level that can be decided, and its index. */
    public record Opening(int level, LevelVoters levelVoters) {}

    private Escalation() {}

    /** The first level of a round. */
    public static LevelVoters first(Level level, Eligibility eligibility, int returns) {
        return new LevelVoters(
                level.ask(),
                Ballot.opening(eligibility.withRemoved(Set.of(), Set.of()), returns)
                        .with(level.quorum()));
    }

    /** The level after an escalation. */
    public static LevelVoters next(LevelVoters previous, Level level) {
        Ballot old = previous.ballot();
        Eligibility eligibility = old.eligibility()
                .withRemoved(
                        level.keepsPeople()
                                ? Sets.difference(
                                        old.eligibility().removed(),
                                        Identities.setOf(level.ask().users()))
                                : Set.of(),
                        Set.of());
        Assignees ask = level.keepsPeople() ? previous.ask().and(level.ask()) : level.ask();
        Ballot ballot = Ballot.opening(eligibility, old.returns())
                .with(level.quorum())
                .withDelegations(level.keepsPeople() ? old.delegations() : List.of());
        // A vote cast on someone's behalf uses up two people, and this level may need them both.
        List<Vote> kept = level.keepsVotes()
                ? old.votes().stream()
                        .filter(Vote::approves)
                        .filter(Vote::isInPerson)
                        .toList()
                : List.of();
        // Keep as many votes as leave the level undecided and its quorum reachable.
        for (int count = kept.size(); count > 0; count--) {
            LevelVoters next = new LevelVoters(ask, ballot.withVotes(kept.subList(0, count)));
            if (next.missing() > 0 && (!next.isFixed() || next.isWithinReach())) {
                return next;
            }
        }
        return new LevelVoters(ask, ballot);
    }

    /** The first level that a round can open at. */
    public static Optional<Opening> start(List<Level> levels, Eligibility eligibility, int returns) {
        LevelVoters first = first(levels.get(0), eligibility, returns);
        return first.isWithinReach() ? Optional.of(new Opening(0, first)) : after(first, levels, 0);
    }

    /** The first later level that can be decided. Kept votes do not affect which one that is. */
    public static Optional<Opening> after(LevelVoters current, List<Level> levels, int index) {
        LevelVoters level = current;
        for (int i = index + 1; i < levels.size(); i++) {
            level = next(level, levels.get(i));
            if (level.withoutVotes().isWithinReach()) {
                return Optional.of(new Opening(i, level));
            }
        }
        return Optional.empty();
    }
}
