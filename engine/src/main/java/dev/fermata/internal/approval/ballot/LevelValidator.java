package dev.fermata.internal.approval.ballot;

import com.google.common.collect.Maps;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Checks that an approval can be decided, and finds the members that its roll must store for that.
 *
 * <p>A level that nobody could ever decide is a mistake, and is refused. One that is out of reach only for this
 * request, because of who is excluded or a group that is empty just now, keeps its members in the roll, so that the
 * {@link Escalation} passes over it.
 */
public final class LevelValidator {
    private static final int NAMED_IN_MESSAGE = 5;

    private final List<Level> levels;
    private final boolean approvesOnTimeout;
    private final GroupMembers members;

    public LevelValidator(List<Level> levels, TimeoutBehavior onTimeout, GroupMembers members) {
        this.levels = levels;
        this.approvesOnTimeout = onTimeout == TimeoutBehavior.AUTO_APPROVE;
        this.members = members;
    }

    /** For an approval that is about to open. */
    public Eligibility ofNew(Eligibility eligibility) {
        List<LevelVoters> all = from(Escalation.first(levels.get(0), eligibility, 0), 0);
        for (int i = 0; i < all.size(); i++) {
            if (isMistake(all.get(i))) {
                throw unreachable(all.get(i), i);
            }
        }
        if (all.stream().noneMatch(LevelVoters::isWithinReach)) {
            throw unreachable(all.get(0), 0);
        }
        requireSomeoneToStaySilent(all);
        return withMembersToStore(eligibility, all);
    }

    /** For an open level with other voters. No change may put it, or a later level that keeps its people, out of reach. */
    public Eligibility ofChanged(LevelVoters present, int index) {
        List<LevelVoters> all = from(present, index);
        for (int i = 0; i < all.size() && (i == 0 || levels.get(index + i).keepsPeople()); i++) {
            if (!all.get(i).isWithinReach() && (i == 0 || isMistake(all.get(i)))) {
                throw unreachable(all.get(i), index + i);
            }
        }
        if (index == 0) {
            requireSomeoneToStaySilent(all);
        }
        return withMembersToStore(present.ballot().roll(), all);
    }

    public static UnmetRuleException noDirectory(String group) {
        return UnmetRuleException.invalidApproval("The approval must know the members of group " + Text.quote(group)
                + ", but the engine has no directory. Give it one, or name the users.");
    }

    /** This level with its votes, and each later one as if nobody had voted. Members that are stored take precedence. */
    private List<LevelVoters> from(LevelVoters present, int index) {
        Eligibility eligibility = present.ballot().roll();
        Map<String, List<String>> known = new HashMap<>(members.complete());
        known.putAll(eligibility.members());
        List<LevelVoters> all = new ArrayList<>();
        all.add(new LevelVoters(present.ask(), present.ballot().with(eligibility.withMembers(known))));
        levels.stream()
                .skip(index + 1L)
                .forEach(level ->
                        all.add(Escalation.next(all.get(all.size() - 1).withoutVotes(), level)));
        all.forEach(this::checkLimits);
        return all;
    }

    private void checkLimits(LevelVoters level) {
        if (level.isFixed()) {
            level.ask().groups().stream()
                    .filter(group -> !knownIn(level).containsKey(group))
                    .findFirst()
                    .ifPresent(group -> {
                        throw members.partial().contains(group)
                                ? UnmetRuleException.invalidApproval(
                                        "The quorum must know every member of group " + Text.quote(group)
                                                + ", but the directory lists only some. Complete its list, name the users, or ask for a number of people.")
                                : noDirectory(group);
                    });
            Checks.range(
                    "The number of fixed voters", Math.max(1, level.voters().size()), 1, Limits.FIXED_VOTERS);
        }
        if (level.ballot().quorum().kind() == Quorum.Kind.ONE_FROM_EACH_GROUP) {
            Checks.range("The number of groups that must each approve", level.needed(), 1, Limits.QUORUM);
        }
    }

    /** A misspelt group would also drop out of "all" unseen. */
    private boolean isMistake(LevelVoters level) {
        if (level.isFixed()
                && level.ask().groups().stream()
                        .anyMatch(group -> List.of().equals(knownIn(level).get(group)) && !members.isVacant(group))) {
            return true;
        }
        return !new LevelVoters(level.ask(), level.ballot().with(Eligibility.OPEN.withMembers(knownIn(level))))
                        .isWithinReach()
                && level.ask().groups().stream().noneMatch(members::isVacant);
    }

    /** Without a list of its members, a group cannot be told from a misspelt name. */
    private void requireSomeoneToStaySilent(List<LevelVoters> all) {
        Predicate<LevelVoters> hasKnownVoter = level -> !level.voters().isEmpty()
                || level.ask().groups().stream()
                        .flatMap(group -> members.of(group).stream())
                        .anyMatch(level::isEligible);
        if (approvesOnTimeout && all.stream().filter(LevelVoters::isWithinReach).noneMatch(hasKnownVoter)) {
            throw UnmetRuleException.quorumUnreachable(
                    "The timeout would approve, but nobody is known who could vote first."
                            + " Ask someone by name, or give the engine a directory that lists a member of a group that is asked."
                            + emptyGroup(all.get(0), members.listed()));
        }
    }

    private static Eligibility withMembersToStore(Eligibility eligibility, List<LevelVoters> all) {
        Map<String, List<String>> stored = new HashMap<>(eligibility.members());
        all.stream()
                .filter(level -> level.isFixed() || !level.isWithinReach())
                .forEach(level -> stored.putAll(
                        Maps.filterKeys(knownIn(level), level.ask().groups()::contains)));
        return eligibility.withMembers(stored);
    }

    private UnmetRuleException unreachable(LevelVoters level, int index) {
        Set<String> voters = Identities.setOf(level.voters());
        List<String> named =
                voters.stream().limit(NAMED_IN_MESSAGE).map(Text::quote).toList();
        boolean barsInitiator = level.ask().groups().stream()
                .flatMap(group -> members.of(group).stream())
                .anyMatch(level::barsAsInitiator);
        return UnmetRuleException.quorumUnreachable("Level " + (index + 1) + " needs the approval of "
                + level.ballot().quorum()
                + ", and cannot get it. Of those who are asked and not excluded, "
                + (voters.isEmpty() ? "nobody is left." : "there are " + voters.size() + ": " + named + ".")
                + (barsInitiator ? " The initiator votes only if they are asked by name, or the rules allow it." : "")
                + emptyGroup(level, knownIn(level)));
    }

    /** A misspelt group is the likeliest cause, and a directory answers it like an empty one. */
    private String emptyGroup(LevelVoters level, Map<String, List<String>> lists) {
        return level.ask().groups().stream()
                .filter(group -> List.of().equals(lists.get(group)))
                .findFirst()
                .map(group -> " The directory has no members for the group " + Text.quote(group) + "."
                        + members.suggestionFor(group))
                .orElse("");
    }

    private static Map<String, List<String>> knownIn(LevelVoters level) {
        return level.ballot().roll().members();
    }
}
