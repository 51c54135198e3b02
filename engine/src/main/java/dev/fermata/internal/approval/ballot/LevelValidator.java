package dev.fermata.internal.approval.ballot;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Maps;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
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
 * Checks that an approval can be decided, and adds the group members that its {@link Eligibility} must store.
 *
 * <p>A level that nobody could ever decide is misconfigured, and is refused. A level may also be unreachable only for
 * this request, because of an exclusion or a group that is empty at the moment. Its members are then stored, so that
 * {@link Escalation} skips it.
 */
public final class LevelValidator {
    private static final int MAX_NAMES_IN_MESSAGE = 5;

    private final List<Level> levels;
    private final boolean approvesOnTimeout;
    private final GroupMembers members;

    public LevelValidator(List<Level> levels, TimeoutBehavior onTimeout, GroupMembers members) {
        this.levels = levels;
        this.approvesOnTimeout = onTimeout == TimeoutBehavior.AUTO_APPROVE;
        this.members = members;
    }

    /** For an approval that is about to open. */
    public Eligibility validateNew(Eligibility eligibility) {
        List<LevelVoters> all = from(Escalation.first(levels.get(0), eligibility, 0), 0);
        for (int i = 0; i < all.size(); i++) {
            if (isMisconfigured(all.get(i))) {
                throw unreachable(all.get(i), i);
            }
        }
        if (all.stream().noneMatch(LevelVoters::isWithinReach)) {
            throw unreachable(all.get(0), 0);
        }
        requireKnownVoterForAutoApproval(all);
        return withMembersToStore(eligibility, all);
    }

    /** For a change of voters, which must leave this level, and any later one that keeps its people, reachable. */
    public Eligibility validateChanged(LevelVoters current, int index) {
        List<LevelVoters> all = from(current, index);
        for (int i = 0; i < all.size() && (i == 0 || levels.get(index + i).keepsPeople()); i++) {
            if (!all.get(i).isWithinReach() && (i == 0 || isMisconfigured(all.get(i)))) {
                throw unreachable(all.get(i), index + i);
            }
        }
        if (index == 0) {
            requireKnownVoterForAutoApproval(all);
        }
        return withMembersToStore(current.ballot().eligibility(), all);
    }

    public static UnmetRuleException noDirectory(String group) {
        return UnmetRuleException.invalidApproval(text("approval.noDirectory", Text.quote(group)));
    }

    /**
     * This level with its votes, and each later one as if nobody had voted. Members that are stored take precedence.
     */
    private List<LevelVoters> from(LevelVoters current, int index) {
        Eligibility eligibility = current.ballot().eligibility();
        Map<String, List<String>> known = new HashMap<>(members.complete());
        known.putAll(eligibility.members());
        List<LevelVoters> all = new ArrayList<>();
        all.add(new LevelVoters(current.ask(), current.ballot().with(eligibility.withMembers(known))));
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
                                ? UnmetRuleException.invalidApproval(text("approval.partialGroup", Text.quote(group)))
                                : noDirectory(group);
                    });
            int voters = level.voters().size();
            if (voters > Limits.FIXED_VOTERS) {
                throw new InvalidInputException(text("approval.tooManyFixedVoters", Limits.FIXED_VOTERS, voters));
            }
        }
        if (level.ballot().quorum().kind() == Quorum.Kind.ONE_FROM_EACH_GROUP && level.needed() > Limits.QUORUM) {
            throw new InvalidInputException(text("approval.tooManyGroups", Limits.QUORUM, level.needed()));
        }
    }

    /** Also true for a misspelt group, which would otherwise silently drop out of a quorum of "all". */
    private boolean isMisconfigured(LevelVoters level) {
        if (level.isFixed()
                && level.ask().groups().stream()
                        .anyMatch(group -> List.of().equals(knownIn(level).get(group)) && !members.isVacant(group))) {
            return true;
        }
        return !new LevelVoters(level.ask(), level.ballot().with(Eligibility.OPEN.withMembers(knownIn(level))))
                        .isWithinReach()
                && level.ask().groups().stream().noneMatch(members::isVacant);
    }

    /** A timeout may approve only if someone could have objected. A group with no listed members may be misspelt. */
    private void requireKnownVoterForAutoApproval(List<LevelVoters> all) {
        Predicate<LevelVoters> hasKnownVoter = level -> !level.voters().isEmpty()
                || level.ask().groups().stream()
                        .flatMap(group -> members.of(group).stream())
                        .anyMatch(level::isEligible);
        if (approvesOnTimeout && all.stream().filter(LevelVoters::isWithinReach).noneMatch(hasKnownVoter)) {
            throw UnmetRuleException.quorumUnreachable(
                    text("approval.autoApprove.noKnownVoter", emptyGroupHint(all.get(0), members.listed())));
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
                voters.stream().limit(MAX_NAMES_IN_MESSAGE).map(Text::quote).toList();
        boolean barsInitiator = level.ask().groups().stream()
                .flatMap(group -> members.of(group).stream())
                .anyMatch(level::barsAsInitiator);
        Quorum quorum = level.ballot().quorum();
        Localizable needed = switch (quorum.kind()) {
            case PEOPLE -> text("approval.quorum.people", quorum.people());
            case ALL -> text("approval.quorum.all");
            case ONE_FROM_EACH_GROUP -> text("approval.quorum.oneFromEachGroup");
        };
        return UnmetRuleException.quorumUnreachable(text(
                "approval.unreachable",
                index + 1,
                needed,
                voters.isEmpty()
                        ? text("approval.nobodyLeft")
                        : text("approval.votersLeft", voters.size(), named.toString()),
                barsInitiator ? text("approval.initiatorBarred") : Localizable.EMPTY,
                emptyGroupHint(level, knownIn(level))));
    }

    /** A misspelt group is the likeliest cause, and a directory reports it as empty. */
    private Localizable emptyGroupHint(LevelVoters level, Map<String, List<String>> lists) {
        return level.ask().groups().stream()
                .filter(group -> List.of().equals(lists.get(group)))
                .findFirst()
                .map(group -> text("approval.emptyGroup", Text.quote(group), members.suggestionFor(group)))
                .orElse(Localizable.EMPTY);
    }

    private static Map<String, List<String>> knownIn(LevelVoters level) {
        return level.ballot().eligibility().members();
    }
}
