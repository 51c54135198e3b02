package dev.fermata.internal.approval.ballot;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Quorum;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Who is asked at one level, and whether their votes meet its quorum. */
public record LevelVoters(Assignees ask, Ballot ballot) {
    /** Whether the voters are the stored members of the groups, rather than whoever arrives in one of them. */
    public static boolean isFixed(Quorum quorum) {
        return quorum.kind() == Quorum.Kind.ALL || quorum.toleratesRejections();
    }

    public boolean isFixed() {
        return isFixed(ballot.quorum());
    }

    /** Whether the person is asked in their own right. It says nothing about exclusion. */
    public boolean asks(Person person) {
        return !ballot.roll().removed().contains(person.id())
                && (ask.users().contains(person.id()) || ask.groups().stream().anyMatch(group -> isIn(person, group)));
    }

    /** Whether the user is the initiator, and has no vote because they are not asked by name. */
    public boolean barsAsInitiator(String user) {
        return ballot.roll().isInitiator(user) && !ask.users().contains(user);
    }

    /** Those who are asked and not excluded, as far as the groups' members are stored. */
    public Set<String> voters() {
        return Stream.concat(ask.users().stream(), ask.groups().stream().flatMap(group -> membersOf(group).stream()))
                .filter(this::isEligible)
                .collect(toCollection(TreeSet::new));
    }

    /**
     * Whether the delegate can take the vote off the voter's hands. Where one vote settles it, their own does that too.
     */
    boolean isUsable(Ballot.Delegation given) {
        return asks(given.voter())
                && !ballot.hasCounted(given.voter().id())
                && !ballot.hasCounted(given.delegate().id())
                && !barsAsInitiator(given.delegate().id())
                && (!asks(given.delegate()) || needed() == 1);
    }

    public LevelVoters withoutVotes() {
        return new LevelVoters(ask, ballot.withVotes(List.of()));
    }

    public int needed() {
        return switch (ballot.quorum().kind()) {
            case PEOPLE -> ballot.quorum().people();
            case ALL -> Identities.setOf(voters()).size();
            case ONE_FROM_EACH_GROUP ->
                Identities.setOf(ask.users()).size() + ask.groups().size();
        };
    }

    /** How many more approvals the quorum takes. */
    public int missing() {
        List<Person> approvers = approvers();
        return switch (ballot.quorum().kind()) {
            case PEOPLE ->
                Math.max(
                        0, needed() - folded(approvers.stream().map(Person::id)).size());
            case ALL ->
                Sets.difference(
                                folded(voters().stream()),
                                folded(approvers.stream().map(Person::id)))
                        .size();
            case ONE_FROM_EACH_GROUP -> needed() - QuorumMatching.filled(seats(approvers, false));
        };
    }

    /** Whether those who have yet to vote could complete the quorum. A group whose members are not stored could. */
    public boolean isWithinReach() {
        List<Person> approvers = approvers();
        int undecided = folded(voters().stream().filter(this::isUndecided)).size();
        return switch (ballot.quorum().kind()) {
            case PEOPLE -> undecided >= missing() || !ask.groups().stream().allMatch(this::isKnown);
            case ALL -> needed() > 0 && undecided >= missing();
            case ONE_FROM_EACH_GROUP -> {
                List<Set<String>> seats = seats(approvers, true);
                yield QuorumMatching.filled(seats) == seats.size();
            }
        };
    }

    /** For each user and group that is asked: who could approve for it. */
    private List<Set<String>> seats(List<Person> approvers, boolean withUndecided) {
        List<Set<String>> seats = new ArrayList<>();
        Set<String> approved = folded(approvers.stream().map(Person::id));
        for (String user : folded(ask.users().stream())) {
            boolean could = approved.contains(user) || (withUndecided && !isExcluded(user) && !ballot.hasCounted(user));
            seats.add(could ? Set.of(user) : Set.of());
        }
        for (String group : ask.groups()) {
            Set<String> could = folded(
                    approvers.stream().filter(person -> isIn(person, group)).map(Person::id));
            if (withUndecided) {
                could.addAll(folded(membersOf(group).stream().filter(this::isUndecided)));
            }
            if (!withUndecided || isKnown(group)) {
                seats.add(could);
            }
        }
        return seats;
    }

    private List<Person> approvers() {
        return ballot.votes().stream().filter(Vote::approves).map(Vote::voter).toList();
    }

    private boolean isIn(Person person, String group) {
        return isFixed()
                ? membersOf(group).contains(person.id())
                : person.groups().contains(group);
    }

    public boolean isEligible(String user) {
        return !isExcluded(user) && !barsAsInitiator(user);
    }

    private boolean isExcluded(String user) {
        return ballot.roll().excludedUsers().contains(user)
                || ballot.roll().removed().contains(user);
    }

    private boolean isUndecided(String user) {
        return isEligible(user) && !ballot.hasCounted(user);
    }

    private boolean isKnown(String group) {
        return ballot.roll().members().containsKey(group);
    }

    private List<String> membersOf(String group) {
        return ballot.roll().members().getOrDefault(group, List.of());
    }

    private static Set<String> folded(Stream<String> users) {
        return users.map(Identities::fold).collect(toCollection(HashSet::new));
    }
}
