package dev.fermata.internal.execution.transition;

import static dev.fermata.error.Localizable.text;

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
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works out a level's voters and ballot after an admin's change. */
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
        this.eligibility = before.ballot().eligibility();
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
            throw new InvalidInputException(text("approval.nobodyToAsk"));
        }
        Set<String> users = removed(eligibility.removed(), people.users());
        Set<String> groups = removed(eligibility.removedGroups(), people.groups());
        if (users.size() > Limits.ASSIGNEES) {
            throw new InvalidInputException(text("approval.tooManyRemovedUsers", Limits.ASSIGNEES, users.size()));
        } else if (groups.size() > Limits.ASSIGNEES) {
            throw new InvalidInputException(text("approval.tooManyRemovedGroups", Limits.ASSIGNEES, groups.size()));
        }
        Eligibility changed = eligibility.withRemoved(users, groups);
        Ballot ballot = remaining(ask, changed);
        LevelValidator validator = new LevelValidator(policy.levels(), policy.onTimeout(), directory);
        Ballot checked = ballot.with(validator.validateChanged(new LevelVoters(ask, ballot), level));
        if (!policy.rules().editable().isEmpty()) {
            // An edit voids the votes, and those that were kept from the previous level cannot be cast again.
            validator.validateChanged(new LevelVoters(ask, ballot).withoutVotes(), level);
        }
        // A claim's holder may be asked through a group, which is not stored, so removing any voter ends the claim.
        boolean same = ask.equals(before.ask()) && changed.removed().equals(eligibility.removed());
        return new LevelVoters(ask, same || operation == VoterOperation.ADD ? checked : checked.withClaim(null));
    }

    private Set<String> removed(Set<String> earlier, List<String> named) {
        return operation == VoterOperation.REMOVE
                ? Sets.union(earlier, Set.copyOf(named))
                : Sets.difference(earlier, Identities.setOf(named));
    }

    /** The ballot without the votes and delegations of those who are no longer asked. */
    private Ballot remaining(Assignees ask, Eligibility changed) {
        Ballot old = before.ballot();
        Set<String> removed = changed.removed();
        // With fixed voters, the new groups' members are needed to know who is still asked.
        LevelVoters asked = new LevelVoters(ask, old.with(changed.withMembers(members)));
        Predicate<Person> stays =
                person -> !removed.contains(person.id()) && (!before.asks(person) || asked.asks(withNewGroups(person)));
        return old.with(changed)
                .withVotes(old.votes().stream()
                        .filter(vote ->
                                stays.test(vote.voter()) && removed.stream().noneMatch(vote::involves))
                        .map(vote -> new Vote(withNewGroups(vote.voter()), vote.decision()))
                        .toList())
                .withDelegations(old.delegations().stream()
                        .filter(delegation -> stays.test(delegation.voter())
                                && !removed.contains(delegation.delegate().id()))
                        .map(delegation -> new Ballot.Delegation(
                                withNewGroups(delegation.voter()), withNewGroups(delegation.delegate())))
                        .toList());
    }

    /** A person is stored with only the groups that were asked at the time, so this adds those that are new. */
    private Person withNewGroups(Person person) {
        Set<String> groups = new HashSet<>(person.groups());
        if (operation != VoterOperation.REMOVE) {
            without(people.groups(), before.ask().groups()).stream()
                    .filter(group -> membersOf(group).contains(person.id()))
                    .forEach(groups::add);
        }
        return new Person(person.id(), groups);
    }

    private void requireAllAsked() {
        firstOf(
                        people.users().stream()
                                .filter(user -> !eligibility.removed().contains(user) && !mayTakePart(user)),
                        people.groups().stream()
                                .filter(group -> !eligibility.removedGroups().contains(group)
                                        && !before.ask().groups().contains(group)))
                .ifPresent(id -> {
                    throw new InvalidInputException(text("approval.notAsked", Text.quote(id)));
                });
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
                        .flatMap(delegation -> Stream.of(delegation.voter(), delegation.delegate()))
                        .anyMatch(person -> person.id().equals(user));
    }

    private void requireNoneExcluded() {
        firstOf(
                        people.users().stream().filter(eligibility.excludedUsers()::contains),
                        people.groups().stream().filter(eligibility.excludedGroups()::contains))
                .ifPresent(id -> {
                    throw new InvalidInputException(text("approval.excluded", Text.quote(id)));
                });
    }

    private List<String> membersOf(String group) {
        return members.getOrDefault(group, directory.of(group));
    }

    private static Optional<String> firstOf(Stream<String> users, Stream<String> groups) {
        return Stream.concat(users, groups).findFirst();
    }

    private static List<String> without(List<String> ids, Collection<String> unwanted) {
        return ids.stream().filter(id -> !unwanted.contains(id)).toList();
    }
}
