package dev.fermata.internal.execution.transition;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Event;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.addon.shared.AllowedActions;
import dev.fermata.internal.addon.shared.AllowedActions.Action;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.LevelValidator;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.RepresentedUser;
import dev.fermata.internal.approval.ballot.VotingRights;
import dev.fermata.internal.event.data.EventData.VoterOperation;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Any order of votes, edits, delegations, changes of voters, expiries and overrides, under random quorums and
 * exclusions.
 */
class VotingPropertyTest {
    private static final List<String> PEOPLE = List.of("ann", "bob", "cy", "di", "ed", "flo", "gus", "root", "boss");
    private static final Set<String> ADMINS = Set.of("root", "boss");
    private static final Map<String, List<String>> MEMBERS = Map.of(
            "finance", List.of("ann", "bob", "cy", "boss"),
            "legal", List.of("bob", "cy", "di"),
            "board", List.of("ed", "flo"));
    private static final List<String> GROUPS = List.of("finance", "legal", "board");

    @Property(seed = "1", tries = 1_000)
    void noExcludedPersonDecidesOrIsDecidedFor(@ForAll long seed) {
        Run run = new Run(seed);
        for (SuspensionRow suspension : run.suspensions()) {
            assertThat(suspension.state().decisions().stream().flatMap(VotingPropertyTest::peopleIn))
                    .doesNotContainAnyElementsOf(run.excluded);
        }
        assertThat(run.events)
                .filteredOn(event -> run.excluded.contains(String.valueOf(event.actor())))
                .extracting(EventRow::type)
                .isSubsetOf(Event.EXECUTION_STARTED, Event.SUSPENSION_RESUBMITTED);
    }

    @Property(seed = "2", tries = 1_000)
    void nobodyCountsTwiceAtAnyMoment(@ForAll long seed) {
        for (SuspensionRow suspension : new Run(seed).everyState) {
            assertThat(suspension.counted().stream().flatMap(VotingPropertyTest::peopleIn))
                    .doesNotHaveDuplicates();
        }
    }

    @Property(seed = "3", tries = 1_000)
    void aSuspensionIsClosedOnceAndThenNeverChanges(@ForAll long seed) {
        Run run = new Run(seed);
        for (SuspensionRow suspension : run.suspensions()) {
            List<EventRow> own = run.events.stream()
                    .filter(event -> suspension.id().equals(event.suspensionId()))
                    .toList();
            assertThat(own.stream().filter(VotingPropertyTest::closes))
                    .containsExactlyElementsOf(suspension.isPending() ? List.of() : List.of(own.get(own.size() - 1)));
            assertThat(run.everyState.stream()
                            .filter(state -> state.id().equals(suspension.id()) && !state.isPending())
                            .distinct())
                    .hasSizeLessThanOrEqualTo(1);
        }
    }

    @Property(seed = "4", tries = 1_000)
    void peopleApproveOnlyWithAQuorumOnTheFinalPayload(@ForAll long seed) {
        Run run = new Run(seed);
        for (SuspensionRow suspension : run.suspensions()) {
            List<Decision> counted = suspension.counted();
            if (suspension.state().status() != SuspensionStatus.APPROVED) {
                continue;
            }
            if (counted.get(0).cause() == Cause.OVERRIDE) {
                assertThat(run.roll.overridesForbidden()).isFalse();
                assertThat(ADMINS).contains(counted.get(0).actor().orElseThrow());
            } else {
                List<String> approvers = counted.stream()
                        .filter(decision -> decision.verdict() == Verdict.APPROVED)
                        .map(decision ->
                                decision.onBehalfOf().or(decision::actor).orElseThrow())
                        .toList();
                assertThat(meets(suspension, approvers, run.excluded))
                        .as("%s", suspension)
                        .isTrue();
            }
            assertThat(counted).allMatch(decision -> suspension.payload().equals(run.approved.get(decision)));
        }
    }

    @Property(seed = "5", tries = 1_000)
    void whatIsDeniedChangesNothingAndWhatIsRepeatedChangesOnce(@ForAll long seed) {
        Run once = new Run(seed, 1);
        Run twice = new Run(seed, 2);

        assertThat(once.denied)
                .allMatch(change -> change.after().equals(change.before())
                        && change.events().isEmpty());
        assertThat(twice.events).isEqualTo(once.events);
        assertThat(twice.snapshot).isEqualTo(once.snapshot);
    }

    @Property(seed = "6", tries = 300)
    void aBallotIsReadBackAsItWasStored(@ForAll long seed) {
        for (SuspensionRow suspension : new Run(seed).suspensions()) {
            assertThat(JsonBinding.read(JsonBinding.write(suspension.ballot()), Ballot.class))
                    .isEqualTo(suspension.ballot());
        }
    }

    @Property(seed = "7", tries = 500)
    void anInboxHoldsWhatItsOwnerCanActOnUnlessADelegateHasItInstead(@ForAll long seed) {
        Run run = new Run(seed);
        for (Snapshot state : run.waiting) {
            SuspensionRow pending = state.suspension(state.execution().suspensionId());
            LevelVoters levelVoters = pending.levelVoters().orElseThrow();
            for (String user : PEOPLE) {
                ActingUser actingUser = run.party(user);
                boolean acts = pending.ballot().correction()
                        ? user.equals(pending.initiator())
                        : canVote(levelVoters, actingUser, null);
                boolean listed = Audience.waitsFor(levelVoters, actingUser);
                boolean handedOver = pending.ballot().delegations().stream()
                        .filter(given -> given.voter().id().equals(user))
                        .map(given -> alone(given.delegate().id()))
                        .anyMatch(delegate -> Audience.waitsFor(levelVoters, delegate)
                                && canVote(levelVoters, delegate, levelVoters.needed() == 1 ? null : user));
                assertThat(listed || (acts && handedOver))
                        .as("%s at %s", actingUser, pending)
                        .isEqualTo(acts);
            }
        }
    }

    @Property(seed = "8", tries = 500)
    void thoseWhoAreAskedCanAlwaysStillApprove(@ForAll long seed) {
        for (Snapshot state : new Run(seed).waiting) {
            SuspensionRow pending = state.suspension(state.execution().suspensionId());
            if (pending.ballot().correction()) {
                continue;
            }
            SuspensionAction approve = new SuspensionAction.Decide(
                    DecisionRequest.approve(pending.id()).withPayloadDigest(SuspensionRow.digestOf(pending.payload())),
                    null);
            List<Command> everyone = Stream.of(new SuspensionAction.Release(), approve)
                    .flatMap(action -> PEOPLE.stream()
                            .<Command>map(user -> new Command.ApplyAction("t", pending.id(), alone(user), action)))
                    .toList();

            Change change = new Transition(pending.createdAt(), () -> new UUID(1, 0)).apply(state, false, everyone);

            assertThat(change.after().suspension(pending.id()).state().status())
                    .as("%s", pending)
                    .isEqualTo(SuspensionStatus.APPROVED);
        }
    }

    @Property(seed = "9", tries = 200)
    void whatIsOfferedIsExactlyWhatTheRulesLetThrough(@ForAll long seed) {
        Run run = new Run(seed);
        for (Snapshot state : run.waiting) {
            SuspensionRow pending = state.suspension(state.execution().suspensionId());
            Instant now = pending.createdAt();
            DecisionRequest reject = DecisionRequest.of(pending.id(), Verdict.REJECTED)
                    .withComment("why")
                    .withPayloadDigest(pending.digest());
            ActingUser user = run.party(run.pick(PEOPLE));
            Predicate<SuspensionAction> applies = action -> new Transition(now, () -> new UUID(1, 0))
                    .apply(state, false, List.of(new Command.ApplyAction("t", pending.id(), user, action)))
                    .replies()
                    .contains(Reply.APPLIED);
            AllowedActions allowed = pending.allowedActions(user, now);

            assertThat(List.of(
                            allowed.has(Action.VOTE) || allowed.has(Action.VOTE_FOR_OTHER),
                            allowed.has(Action.OVERRIDE),
                            allowed.has(Action.RELEASE),
                            allowed.has(Action.RESUBMIT),
                            allowed.has(Action.ADMINISTER)))
                    .as("%s at %s", user, pending)
                    .containsExactly(
                            applies.test(new SuspensionAction.Decide(reject.asVoteOnly(), null)),
                            applies.test(new SuspensionAction.Decide(reject.asOverride(), null)),
                            applies.test(new SuspensionAction.Release()),
                            applies.test(new SuspensionAction.Resubmit("1", null)),
                            !pending.ballot().correction()
                                    && applies.test(new SuspensionAction.Reschedule(Expiry.after(ofHours(99)), "why")));
        }
    }

    @Test
    void theRunsReachWhatThePropertiesAreAbout() {
        List<SuspensionRow> all = LongStream.range(0, 500)
                .mapToObj(Run::new)
                .flatMap(run -> run.suspensions().stream())
                .toList();

        assertThat(all.stream().map(row -> row.state().status()).collect(toSet()))
                .containsAll(EnumSet.complementOf(EnumSet.of(SuspensionStatus.SIGNALLED, SuspensionStatus.CANCELLED)));
        for (Quorum.Kind kind : Quorum.Kind.values()) {
            assertThat(all)
                    .anyMatch(row -> row.state().status() == SuspensionStatus.APPROVED
                            && row.ballot().quorum().kind() == kind
                            && row.counted().size() > 1
                            && row.counted().stream()
                                    .anyMatch(vote -> vote.onBehalfOf().isPresent()));
        }
    }

    /** Neither an admin nor anyone's substitute. */
    private static ActingUser alone(String user) {
        return new ActingUser(Run.person(user), false, List.of());
    }

    private static boolean canVote(LevelVoters levelVoters, ActingUser actingUser, @Nullable String onBehalfOf) {
        VotingRights rights = new VotingRights(levelVoters, actingUser, Instant.EPOCH);
        try {
            rights.requireUncounted(rights.voter(onBehalfOf).orElseThrow(rights::notAsked));
            return true;
        } catch (Denial denied) {
            return false;
        }
    }

    private static Stream<String> peopleIn(Decision decision) {
        return Stream.concat(decision.actor().stream(), decision.onBehalfOf().stream());
    }

    private static boolean closes(EventRow event) {
        return Set.of(Event.SUSPENSION_EXPIRED, Event.SUSPENSION_RESUBMITTED).contains(event.type())
                || (event.data().contains("\"status\"") && !event.data().contains("\"status\":\"pending\""));
    }

    /** By brute force, and from the test's own list of members. */
    private static boolean meets(SuspensionRow suspension, List<String> approvers, Set<String> excluded) {
        Assignees ask = suspension.terms().ask();
        List<List<String>> seats = Stream.concat(
                        ask.users().stream().map(List::of),
                        ask.groups().stream().map(MEMBERS::get))
                .toList();
        Quorum quorum = suspension.ballot().quorum();
        return switch (quorum.kind()) {
            case PEOPLE -> approvers.size() >= quorum.people();
            case ALL ->
                seats.stream()
                        .flatMap(List::stream)
                        .allMatch(user -> approvers.contains(user)
                                || excluded.contains(user)
                                || suspension.ballot().eligibility().removed().contains(user));
            case ONE_FROM_EACH_GROUP ->
                Lists.cartesianProduct(seats).stream()
                        .anyMatch(pick ->
                                approvers.containsAll(pick) && Set.copyOf(pick).size() == pick.size());
        };
    }

    private static final class Run {
        private static final UUID ID = new UUID(0, 0);

        final Set<String> excluded = new HashSet<>();
        final List<EventRow> events = new ArrayList<>();
        final List<SuspensionRow> everyState = new ArrayList<>();
        final List<Snapshot> waiting = new ArrayList<>();
        final List<Change> denied = new ArrayList<>();
        /** The payload as each decision left it. */
        final Map<Decision, String> approved = new HashMap<>();

        Eligibility roll;
        Snapshot snapshot;
        private final Random random;
        private Instant now = Instant.EPOCH;
        private long ids;

        Run(long seed) {
            this(seed, 1);
        }

        Run(long seed, int copies) {
            random = new Random(seed);
            Origin origin = Origin.of(ID, "t", new DefinitionId("w", 1), null, null, "gus");
            keep(transition().start(new Command.Start(origin, null, "review", "{}", question())));
            for (int moves = 0; moves < 60; moves++) {
                now = now.plus(random.nextInt(25) == 0 ? ofHours(1) : ofSeconds(1));
                Command command =
                        command(snapshot.suspension(snapshot.execution().suspensionId()));
                keep(transition()
                        .apply(snapshot, false, Collections.nCopies(command.isRepeatable() ? copies : 1, command)));
            }
        }

        Collection<SuspensionRow> suspensions() {
            return snapshot.suspensions().values();
        }

        private SuspensionDefinition question() {
            SuspensionDefinition.Paths paths =
                    new SuspensionDefinition.Paths(new Exit.End("yes"), new Exit.End("no"), null, null, false);
            while (true) {
                excluded.clear();
                excluded.addAll(List.of(pick(PEOPLE), pick(PEOPLE)));
                Set<String> groups = random.nextInt(8) == 0 ? Set.of("board") : Set.of();
                groups.forEach(group -> excluded.addAll(MEMBERS.get(group)));
                Eligibility open = Eligibility.excluding(excluded, groups, random.nextInt(4) == 0);
                List<Level> levels = List.of(level(), escalation(), escalation());
                try {
                    roll = new LevelValidator(levels, TimeoutBehavior.FAIL, GroupMembers.complete(MEMBERS))
                            .validateNew(open);
                } catch (InvalidInputException cannotBeMet) {
                    continue;
                }
                SuspensionDefinition.Policy policy = new SuspensionDefinition.Policy(
                        levels,
                        TimeoutBehavior.AUTO_REJECT,
                        paths,
                        ApprovalRules.none().withEditable("amount"),
                        Expiry.after(ofHours(9)));
                return new SuspensionDefinition("Title", "0", policy, roll, 0);
            }
        }

        private Level level() {
            Quorum quorum =
                    pick(List.of(Quorum.anyOne(), Quorum.of(2), Quorum.of(3), Quorum.all(), Quorum.oneFromEachGroup()));
            return Level.of(assignees().and(assignees()), Expiry.after(ofHours(1)))
                    .withQuorum(random.nextBoolean() ? quorum : quorum.toleratingRejections())
                    .withRemindEvery(Expiry.after(ofSeconds(20)));
        }

        private Level escalation() {
            Level level = random.nextBoolean() ? level() : level().keepingPeople();
            return random.nextBoolean() ? level : level.keepingVotes();
        }

        private Assignees assignees() {
            return random.nextInt(3) == 0 ? Assignees.user(pick(PEOPLE)) : Assignees.group(pick(GROUPS));
        }

        private Command command(SuspensionRow current) {
            if (current.ballot().correction() && random.nextBoolean()) {
                SuspensionAction resubmit = new SuspensionAction.Resubmit(String.valueOf(random.nextInt(100)), null);
                return new Command.ApplyAction("t", current.id(), party("gus"), resubmit);
            }
            SuspensionAction action = switch (random.nextInt(16)) {
                case 0 -> null;
                case 1 -> new SuspensionAction.Claim(ofSeconds(3));
                case 2 -> new SuspensionAction.Release();
                case 3, 4 -> new SuspensionAction.Delegate(person(pick(PEOPLE)), null);
                case 5, 6 ->
                    new SuspensionAction.ChangeVoters(
                            pick(List.of(VoterOperation.values())), assignees(), GroupMembers.complete(MEMBERS), "why");
                case 7 -> new SuspensionAction.Reschedule(Expiry.after(ofSeconds(30)), "why");
                default -> decision(current);
            };
            return action == null
                    ? new Command.Expire(ID, current.id())
                    : new Command.ApplyAction("t", current.id(), party(pick(PEOPLE)), action);
        }

        private SuspensionAction decision(SuspensionRow current) {
            int roll = random.nextInt(20);
            Verdict verdict = roll == 0 ? Verdict.REJECTED : roll == 1 ? Verdict.RETURNED : Verdict.APPROVED;
            DecisionRequest request = DecisionRequest.of(current.id(), verdict).withComment("why");
            String digest = SuspensionRow.digestOf(random.nextInt(10) == 0 ? "0" : current.payload());
            request = random.nextInt(10) == 0 ? request : request.withPayloadDigest(digest);
            request = random.nextInt(15) == 0 ? request.asOverride() : request;
            if (verdict == Verdict.APPROVED && random.nextInt(8) == 0) {
                int edited = random.nextInt(100);
                return new SuspensionAction.Decide(
                        request.withEdits(edited), new SuspensionAction.Checked(digest, String.valueOf(edited)));
            }
            return new SuspensionAction.Decide(request, null);
        }

        /** Half of them stand in for someone, who may be anyone and may have been named by anyone. */
        private ActingUser party(String user) {
            Person absent = person(pick(PEOPLE));
            String namedBy = random.nextInt(4) == 0 ? pick(PEOPLE) : absent.id();
            RepresentedUser representedUser = new RepresentedUser(
                    absent.id(), List.of(new RepresentedUser.Link(absent.id(), namedBy)), Instant.MAX);
            boolean standsIn = random.nextBoolean() && !absent.id().equals(user);
            return new ActingUser(
                    person(user),
                    ADMINS.contains(user),
                    standsIn ? List.of(new ActingUser.Representation(representedUser, absent.groups())) : List.of());
        }

        private static Person person(String user) {
            return new Person(
                    user,
                    GROUPS.stream()
                            .filter(group -> MEMBERS.get(group).contains(user))
                            .collect(toSet()));
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        private void keep(Change change) {
            snapshot = change.after();
            events.addAll(change.events());
            change.changedSuspensions().forEach(everyState::add);
            if (change.changedSuspensions().anyMatch(SuspensionRow::isPending)) {
                waiting.add(snapshot);
            }
            change.effects(Effect.Decided.class)
                    .forEach(made -> approved.put(
                            made.decision(),
                            snapshot.suspension(made.suspensionId()).payload()));
            if (change.replies().get(0) == Reply.DENIED) {
                denied.add(change);
            }
        }

        private Transition transition() {
            return new Transition(now, () -> new UUID(0, ++ids));
        }
    }
}
