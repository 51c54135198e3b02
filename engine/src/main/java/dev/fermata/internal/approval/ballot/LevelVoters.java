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
    /** Whether the voters are the stored members of the groups, rather than anyone who is in one when they vote. */
    public static boolean isFixed(Quorum quorum) {
        return quorum.kind() == Quorum.Kind.ALL || quorum.toleratesRejections();
    }

    public boolean isFixed() {
        return isFixed(ballot.quorum());
    }

    /** Whether the person is asked in their own right. It says nothing about exclusion. */
    public boolean asks(Person person) {
        return !ballot.eligibility().removed().contains(person.id())
                && (ask.users().contains(person.id()) || ask.groups().stream().anyMatch(group -> isIn(person, group)));
    }

    /** Whether the user is the initiator, and has no vote because they are not asked by name. */
    public boolean barsAsInitiator(String user) {
        return ballot.eligibility().isInitiator(user) && !ask.users().contains(user);
    }

    /** Those who are asked and not excluded, as far as the groups' members are stored. */
    public Set<String> voters() {
        return Stream.concat(ask.users().stream(), ask.groups().stream().flatMap(group -> membersOf(group).stream()))
                .filter(this::isEligible)
                .collect(toCollection(TreeSet::new));
    }

    /**
     * Whether the delegate can cast the vote. One who is asked too casts only their own, which is enough if one is
     * needed.
     */
    boolean isUsable(Ballot.Delegation delegation) {
        return asks(delegation.voter())
                && !ballot.hasCounted(delegation.voter().id())
                && !ballot.hasCounted(delegation.delegate().id())
                && !barsAsInitiator(delegation.delegate().id())
                && (!asks(delegation.delegate()) || needed() == 1);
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
            case ONE_FROM_EACH_GROUP -> needed() - QuorumMatching.filled(places(approvers, false));
        };
    }

    /** Whether the remaining voters could still meet the quorum. A group whose members are not stored is assumed to. */
    public boolean isWithinReach() {
        List<Person> approvers = approvers();
        int undecided = folded(voters().stream().filter(this::isUndecided)).size();
        return switch (ballot.quorum().kind()) {
            case PEOPLE -> undecided >= missing() || !ask.groups().stream().allMatch(this::isKnown);
            case ALL -> needed() > 0 && undecided >= missing();
            case ONE_FROM_EACH_GROUP -> {
                List<Set<String>> places = places(approvers, true);
                yield QuorumMatching.filled(places) == places.size();
            }
        };
    }

    /** The quorum's places, one for each user and group that is asked, each with the users who could fill it. */
    private List<Set<String>> places(List<Person> approvers, boolean withUndecided) {
        List<Set<String>> places = new ArrayList<>();
        Set<String> approved = folded(approvers.stream().map(Person::id));
        for (String user : folded(ask.users().stream())) {
            boolean canApprove =
                    approved.contains(user) || (withUndecided && !isExcluded(user) && !ballot.hasCounted(user));
            places.add(canApprove ? Set.of(user) : Set.of());
        }
        for (String group : ask.groups()) {
            Set<String> candidates = folded(
                    approvers.stream().filter(person -> isIn(person, group)).map(Person::id));
            if (withUndecided) {
                candidates.addAll(folded(membersOf(group).stream().filter(this::isUndecided)));
            }
            if (!withUndecided || isKnown(group)) {
                places.add(candidates);
            }
        }
        return places;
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
        return ballot.eligibility().excludedUsers().contains(user)
                || ballot.eligibility().removed().contains(user);
    }

    private boolean isUndecided(String user) {
        return isEligible(user) && !ballot.hasCounted(user);
    }

    private boolean isKnown(String group) {
        return ballot.eligibility().members().containsKey(group);
    }

    private List<String> membersOf(String group) {
        return ballot.eligibility().members().getOrDefault(group, List.of());
    }

    private static Set<String> folded(Stream<String> users) {
        return users.map(Identities::fold).collect(toCollection(HashSet::new));
    }
}
