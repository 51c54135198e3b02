package dev.fermata.internal.execution.transition;

import com.google.common.collect.Sets;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.Identities;
import dev.fermata.internal.approval.ballot.LevelValidator;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.event.data.EventData.VoterOperation;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a change of voters makes of a level's electorate. */
final class VoterChange {
    private final LevelVoters before;
    private final Eligibility eligibility;
    private final VoterOperation operation;
    private final Assignees people;
    private final SuspensionDefinition.Policy policy;
    private final GroupMembers directory;
    private final Map<String, List<String>> members;

    VoterChange(LevelVoters before, SuspensionAction.ChangeVoters change, SuspensionDefinition.Policy policy) {
        this.before = before;
        this.eligibility = before.ballot().roll();
        this.operation = change.operation();
        this.people = change.people();
        this.policy = policy;
        this.directory = change.members();
        this.members = new HashMap<>(directory.complete());
        members.putAll(eligibility.members());
    }

    /** @throws InvalidInputException if the change names the wrong people, or puts a quorum out of reach */
    LevelVoters applyAt(int level) {
        if (operation == VoterOperation.REMOVE) {
            requireAllAsked();
        } else {
            requireNoneExcluded();
        }
        Assignees ask = switch (operation) {
            case REASSIGN -> people;
            case ADD -> before.ask().and(people);
            case REMOVE ->
                Assignees.of(
                        without(before.ask().users(), Identities.setOf(people.users())),
                        without(before.ask().groups(), people.groups()));
        };
        if (ask.isEmpty()) {
            throw new InvalidInputException("There is nobody to ask. Name at least one user or group.");
        }
        Eligibility changed = eligibility.withRemoved(
                removed("users", eligibility.removed(), people.users()),
                removed("groups", eligibility.removedGroups(), people.groups()));
        Ballot ballot = remaining(ask, changed);
        LevelValidator check = new LevelValidator(policy.levels(), policy.onTimeout(), directory);
        Ballot checked = ballot.with(check.ofChanged(new LevelVoters(ask, ballot), level));
        if (!policy.rules().editable().isEmpty()) {
            // An edit voids the votes, and those that were kept from the level below cannot be cast again.
            check.ofChanged(new LevelVoters(ask, ballot).withoutVotes(), level);
        }
        // Who holds a claim may have been asked through a group, which is not stored, so any loss of voters ends it.
        boolean same = ask.equals(before.ask()) && changed.removed().equals(eligibility.removed());
        return new LevelVoters(ask, same || operation == VoterOperation.ADD ? checked : checked.withClaim(null));
    }

    private Set<String> removed(String what, Set<String> earlier, List<String> named) {
        Set<String> removed = operation == VoterOperation.REMOVE
                ? Sets.union(earlier, Set.copyOf(named))
                : Sets.difference(earlier, Identities.setOf(named));
        Checks.range("The number of removed " + what, removed.size(), 0, Limits.ASSIGNEES);
        return removed;
    }

    /** The ballot without the votes and delegations of those who are no longer asked. */
    private Ballot remaining(Assignees ask, Eligibility changed) {
        Ballot old = before.ballot();
        Set<String> removed = changed.removed();
        // A fixed quorum can tell who is still asked only with the members of the new groups.
        LevelVoters asked = new LevelVoters(ask, old.with(changed.withMembers(members)));
        Predicate<Person> stays =
                person -> !removed.contains(person.id()) && (!before.asks(person) || asked.asks(placed(person)));
        return old.with(changed)
                .withVotes(old.votes().stream()
                        .filter(vote ->
                                stays.test(vote.voter()) && removed.stream().noneMatch(vote::involves))
                        .map(vote -> new Vote(placed(vote.voter()), vote.decision()))
                        .toList())
                .withDelegations(old.delegations().stream()
                        .filter(given -> stays.test(given.voter())
                                && !removed.contains(given.delegate().id()))
                        .map(given -> new Ballot.Delegation(placed(given.voter()), placed(given.delegate())))
                        .toList());
    }

    /** A person is stored with only the groups that were asked at the time, so this adds those that are new. */
    private Person placed(Person person) {
        Set<String> groups = new HashSet<>(person.groups());
        if (operation != VoterOperation.REMOVE) {
            without(people.groups(), before.ask().groups()).stream()
                    .filter(group -> membersOf(group).contains(person.id()))
                    .forEach(groups::add);
        }
        return new Person(person.id(), groups);
    }

    private void requireAllAsked() {
        refuseAny(
                people.users().stream().filter(user -> !eligibility.removed().contains(user) && !mayTakePart(user)),
                people.groups().stream()
                        .filter(group -> !eligibility.removedGroups().contains(group)
                                && !before.ask().groups().contains(group)),
                " is not asked here.");
    }

    /** Anyone may be in a group that the directory does not know in full. */
    private boolean mayTakePart(String user) {
        Ballot ballot = before.ballot();
        return Identities.setOf(before.ask().users()).contains(user)
                || before.ask().groups().stream()
                        .anyMatch(group -> Identities.setOf(membersOf(group)).contains(user)
                                || (!before.isFixed()
                                        && (membersOf(group).isEmpty()
                                                || directory.partial().contains(group))))
                || ballot.hasCounted(user)
                || Stream.ofNullable(ballot.claim()).anyMatch(claim -> claim.belongsTo(user))
                || ballot.delegations().stream()
                        .flatMap(given -> Stream.of(given.voter(), given.delegate()))
                        .anyMatch(person -> person.id().equals(user));
    }

    private void requireNoneExcluded() {
        refuseAny(
                people.users().stream().filter(eligibility.excludedUsers()::contains),
                people.groups().stream().filter(eligibility.excludedGroups()::contains),
                " is excluded from this approval.");
    }

    private List<String> membersOf(String group) {
        return members.getOrDefault(group, directory.of(group));
    }

    private static void refuseAny(Stream<String> users, Stream<String> groups, String why) {
        Stream.concat(users, groups).findFirst().ifPresent(id -> {
            throw new InvalidInputException(Text.quote(id) + why);
        });
    }

    private static List<String> without(List<String> ids, Collection<String> unwanted) {
        return ids.stream().filter(id -> !unwanted.contains(id)).toList();
    }
}
