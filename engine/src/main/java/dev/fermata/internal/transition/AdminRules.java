package dev.fermata.internal.transition;

import com.google.common.collect.Sets;
import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.ballot.Ballot;
import dev.fermata.internal.ballot.Denial;
import dev.fermata.internal.ballot.Denial.Kind;
import dev.fermata.internal.ballot.Electorate;
import dev.fermata.internal.ballot.Ladder;
import dev.fermata.internal.ballot.Person;
import dev.fermata.internal.ballot.Roll;
import dev.fermata.internal.ballot.Vote;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Motion.ChangeVoters.How;
import dev.fermata.suspension.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An admin's changes to who votes, and until when. */
final class AdminRules {
    private AdminRules() {}

    static Reply moveDeadline(Sitting sitting, Motion.MoveDeadline move) {
        sitting.rights().requireAuthority("move the deadline");
        return sitting.whileOpen(() -> {
            Instant from = sitting.terms().expiresAt();
            Instant to = move.deadline().from(sitting.now());
            Denial.require(to.isAfter(sitting.now()), Kind.INVALID, "The new deadline, " + to + ", has passed.");
            return to.equals(from)
                    ? Reply.REPEATED
                    : sitting.amend(
                            sitting.terms().until(to),
                            Event.SUSPENSION_RESCHEDULED,
                            Details.of("from", from).and("expiresAt", to).and("reason", move.reason()));
        });
    }

    static Reply changeVoters(Sitting sitting, Motion.ChangeVoters change) {
        sitting.rights().requireAuthority("change the voters");
        return sitting.whileOpen(() -> {
            Question.Policy policy = sitting.suspension().readPolicy();
            Electorate before = sitting.rights().electorate();
            Electorate after;
            try {
                after = changed(before, change, policy, sitting.suspension().level());
            } catch (InvalidInputException unworkable) {
                throw new Denial(Kind.INVALID, "The voters cannot be changed like this. " + unworkable.getMessage());
            }
            if (after.equals(before)) {
                return Reply.REPEATED;
            }
            SuspensionRow amended = sitting.amended(sitting.terms().with(after));
            Optional<Verdict> outcome = VoteRules.outcome(after);
            List<Vote> voided = new ArrayList<>(before.ballot().votes());
            voided.removeAll(after.ballot().votes());
            sitting.draft().put(amended);
            sitting.record(
                    Event.SUSPENSION_REASSIGNED,
                    Details.of("change", change.how())
                            .and("people", change.people())
                            .and("ask", after.ask())
                            .and("reason", change.reason())
                            .and("voided", VoteRules.votersOf(voided))
                            .and("status", VoteRules.statusAfter(outcome)));
            outcome.ifPresent(verdict -> VoteRules.close(sitting.draft(), amended, policy, verdict));
            return Reply.APPLIED;
        });
    }

    private static Electorate changed(
            Electorate before, Motion.ChangeVoters change, Question.Policy policy, int level) {
        Assignees people = change.people();
        Roll roll = before.ballot().roll();
        Set<String> named = Set.copyOf(people.users());
        if (change.how() != How.REMOVE) {
            requireNoneExcluded(roll, people);
        }
        Assignees ask = switch (change.how()) {
            case REASSIGN -> people;
            case ADD -> before.ask().and(people);
            case REMOVE ->
                Assignees.of(
                        without(before.ask().users(), people.users()),
                        without(before.ask().groups(), people.groups()));
        };
        Set<String> removed =
                change.how() == How.REMOVE ? Sets.union(roll.removed(), named) : Sets.difference(roll.removed(), named);
        Checks.range("The number of removed users", removed.size(), 0, Limits.ASSIGNEES);

        // A fixed quorum can tell who is still asked only with the members of the new groups.
        Map<String, List<String>> known = new HashMap<>(change.members());
        known.putAll(roll.members());
        Roll changed = roll.withRemoved(removed);
        Electorate asked = new Electorate(ask, before.ballot().with(changed.withMembers(known)));
        Predicate<Person> dropped =
                person -> removed.contains(person.id()) || (before.asks(person) && !asked.asks(person));
        Ballot ballot = before.ballot()
                .with(changed)
                .withVotes(before.ballot().votes().stream()
                        .filter(vote ->
                                !dropped.test(vote.voter()) && removed.stream().noneMatch(vote::involves))
                        .toList())
                .withDelegations(before.ballot().delegations().stream()
                        .filter(given -> !dropped.test(given.voter()) && !removed.contains(given.delegate()))
                        .toList());
        Ballot checked = ballot.with(Ladder.checked(new Electorate(ask, ballot), policy.levels(), level, known));
        // Who holds a claim may have been asked through a group, which is not stored, so any loss of voters ends it.
        boolean same = ask.equals(before.ask()) && removed.equals(roll.removed());
        return new Electorate(ask, same || change.how() == How.ADD ? checked : checked.withClaim(null));
    }

    private static void requireNoneExcluded(Roll roll, Assignees people) {
        Stream.concat(
                        people.users().stream().filter(roll.excludedUsers()::contains),
                        people.groups().stream().filter(roll.excludedGroups()::contains))
                .findFirst()
                .ifPresent(id -> {
                    throw new InvalidInputException(Text.quote(id) + " is excluded from this approval.");
                });
    }

    private static List<String> without(List<String> ids, List<String> unwanted) {
        return ids.stream().filter(id -> !unwanted.contains(id)).toList();
    }
}
