package dev.fermata.internal.execution.transition;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.internal.execution.transition.Reply.APPLIED;
import static dev.fermata.internal.execution.transition.Reply.REPEATED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.LevelValidator;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.RepresentedUser;
import dev.fermata.internal.event.data.EventData.VoterOperation;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where claims, delegations, escalations and an admin's changes meet. */
class VotingRulesTest {
    private static final Map<String, List<String>> MEMBERS =
            Map.of("finance", List.of("ann", "bob", "cy"), "managers", List.of("mia"), "unknown", List.of());
    private static final UUID ID = new UUID(0, 0);
    private static final Expiry AN_HOUR = Expiry.after(ofHours(1));
    private static final Assignees FINANCE = group("finance");
    private static final SuspensionAction CLAIM = new SuspensionAction.Claim(ofHours(9));

    private Instant now = Instant.EPOCH;
    private long ids;
    private Snapshot snapshot;

    @Test
    void aClaimHoldsUpOnlyApprovals() {
        for (Verdict verdict : List.of(Verdict.REJECTED, Verdict.RETURNED)) {
            open(level(FINANCE, 3));
            act("ann", CLAIM);

            assertThatThrownBy(() -> vote("bob", Verdict.APPROVED)).hasMessage("\"ann\" has claimed it.");
            assertThat(vote("bob", verdict)).isEqualTo(APPLIED);
        }
    }

    @Test
    void aClaimForAVoterEndsWhenTheyDelegateAgainReleaseItOrVote() {
        open(level(FINANCE, 2));
        delegate("ann", "mia");
        for (Runnable step : List.<Runnable>of(
                () -> delegate("ann", "zed"),
                () -> act("ann", new SuspensionAction.Release()),
                () -> vote("ann", Verdict.APPROVED))) {
            act(current().ballot().delegations().get(0).delegate().id(), CLAIM);
            assertThatThrownBy(() -> act("bob", new SuspensionAction.Release())).hasMessageContaining("has claimed it");

            step.run();

            assertThat(current().ballot().claim()).isNull();
        }
    }

    @Test
    void aVoterReleasesTheClaimOfTheirSubstitute() {
        open(level(FINANCE, 1));
        act(standingIn("zed", "ann"), CLAIM);

        assertThat(act("ann", new SuspensionAction.Release())).isEqualTo(APPLIED);
    }

    @Test
    void delegatingToOneselfTakesTheVoteBack() {
        open(level(user("ann"), 1));
        delegate("ann", "mia");

        assertThat(List.of(delegate("ann", "ann"), delegate("ann", "ann"))).containsExactly(APPLIED, REPEATED);
        assertThat(awaited()).containsExactly("ann");
    }

    @Test
    void anEscalationKeepsOnlyVotesThatWereCastInPerson() {
        Level both = level(user("ann").and(group("managers")), 2).keepingVotes();
        for (Level above : List.of(both, both.withQuorum(Quorum.oneFromEachGroup()))) {
            open(level(FINANCE, 2), above);
            delegate("ann", "mia");
            vote("mia", Verdict.APPROVED);

            escalate();

            assertThat(awaited()).containsExactly("ann", "mia");
        }
    }

    @Test
    void aChangeOfVotersCannotNeedBothPeopleOfOneVote() {
        open(level(FINANCE, 2));
        delegate("ann", "mia");
        vote("mia", Verdict.APPROVED);

        assertThatThrownBy(() -> change(VoterOperation.REASSIGN, user("ann").and(group("managers"))))
                .hasMessageContaining("cannot get it");
    }

    @Test
    void aChangeOfVotersCannotRestOnAKeptVoteThatAnEditWouldVoid() {
        open(level(FINANCE, 2), level(user("mia").and(user("zed")), 2).keepingVotes());
        vote("ann", Verdict.APPROVED);
        escalate();

        assertThatThrownBy(() -> change(VoterOperation.REMOVE, user("zed"))).hasMessageContaining("cannot get it");
    }

    @Test
    void aVoteComesBackToItsOwnerOnceTheDelegateHasTheirOwn() {
        open(level(user("ann"), 1), level(group("managers"), 2).keepingPeople());
        delegate("ann", "mia");
        escalate();
        assertThat(awaited()).containsExactly("ann", "mia");

        open(level(user("ann").and(user("bob")), 2));
        delegate("ann", "mia");
        assertThat(awaited()).containsExactly("bob", "mia");
        change(VoterOperation.ADD, group("managers"));
        assertThat(awaited()).containsExactly("ann", "bob", "mia");
        vote("mia", Verdict.APPROVED);
        assertThat(awaited()).containsExactly("ann", "bob");
    }

    @Test
    void commentsCannotShutOutVotersAndNeitherCanShutOutAnAdmin() {
        open(level(FINANCE, 1));
        for (int i = 0; i < Limits.ACTIONS; i++) {
            act("gus", new SuspensionAction.Comment("Again"));
        }
        assertThatThrownBy(() -> act("gus", new SuspensionAction.Comment("Again")))
                .hasMessageContaining("limit");
        for (int i = 0; i < Limits.ACTIONS; i++) {
            act("ann", new SuspensionAction.Claim(ofMinutes(i + 1)));
        }
        assertThatThrownBy(() -> act("ann", CLAIM)).hasMessageContaining("limit");

        assertThat(List.of(reschedule(120), change(VoterOperation.REASSIGN, user("mia"))))
                .containsOnly(APPLIED);
    }

    @Test
    void aCorrectionIsNotInTheInboxOfTheInitiatorsSubstitute() {
        open(level(FINANCE, 1));
        vote("ann", Verdict.RETURNED);

        assertThat(awaited()).containsExactly("gus");
        assertThat(Audience.waitsFor(current().levelVoters().orElseThrow(), standingIn("zed", "gus")))
                .isFalse();
    }

    @Test
    void onlyThoseWhoMayBeAskedCanBeRemovedAndARepeatIsRecognised() {
        open(level(FINANCE.and(group("managers")), 1));
        for (Assignees stranger : List.of(user("anne"), group("Managers"))) {
            assertThatThrownBy(() -> change(VoterOperation.REMOVE, stranger)).hasMessageContaining("is not asked here");
        }
        for (Assignees asked : List.of(user("mia"), group("managers"))) {
            assertThat(List.of(change(VoterOperation.REMOVE, asked), change(VoterOperation.REMOVE, asked)))
                    .containsExactly(APPLIED, REPEATED);
        }

        open(level(FINANCE.and(group("unknown")), 1));
        assertThat(change(VoterOperation.REMOVE, user("zed"))).isEqualTo(APPLIED);
    }

    @Test
    void aGroupThatTheDirectoryDoesNotKnowHoldsUpAChangeOnlyIfItIsNew() {
        open(level(user("ann"), 1), level(group("unknown"), 1));
        assertThat(List.of(change(VoterOperation.ADD, user("mia")), change(VoterOperation.REASSIGN, FINANCE)))
                .containsOnly(APPLIED);

        open(level(user("ann"), 1));
        assertThatThrownBy(() -> change(VoterOperation.REASSIGN, group("unknown")))
                .hasMessageContaining("no members");
    }

    @Test
    void aVoteSurvivesAReassignmentToItsVotersGroup() {
        open(level(user("ann").and(user("mia")), 2));
        vote("ann", Verdict.APPROVED);

        change(VoterOperation.REASSIGN, FINANCE);
        vote("bob", Verdict.APPROVED);

        assertThat(current().state().status()).isEqualTo(SuspensionStatus.APPROVED);
    }

    @Test
    void aDeadlineCannotBeMovedSoFarThatALaterLevelOpensOverdue() {
        open(level(FINANCE, 1), level(FINANCE, 1), Level.of(FINANCE, Expiry.at(now.plus(ofHours(3)))));

        assertThatThrownBy(() -> reschedule(120)).hasMessageContaining("leaves no time for level 3");
        assertThat(reschedule(119)).isEqualTo(APPLIED);
    }

    private static Level level(Assignees ask, int people) {
        return Level.of(ask, AN_HOUR).withQuorum(Quorum.of(people));
    }

    private static Person person(String user) {
        return new Person(
                user,
                MEMBERS.keySet().stream()
                        .filter(group -> MEMBERS.get(group).contains(user))
                        .collect(toSet()));
    }

    private static ActingUser party(String user) {
        return new ActingUser(person(user), user.equals("root"), List.of());
    }

    private static ActingUser standingIn(String user, String absent) {
        RepresentedUser representedUser =
                new RepresentedUser(absent, List.of(new RepresentedUser.Link(absent, absent)), Instant.MAX);
        return party(user)
                .with(List.of(new ActingUser.Representation(
                        representedUser, person(absent).groups())));
    }

    private void open(Level... ladder) {
        List<Level> levels = List.of(ladder);
        SuspensionDefinition.Paths paths =
                new SuspensionDefinition.Paths(new Exit.End("yes"), new Exit.End("no"), null, null, false);
        SuspensionDefinition.Policy policy = new SuspensionDefinition.Policy(
                levels, TimeoutBehavior.FAIL, paths, ApprovalRules.none().withEditable("amount"), AN_HOUR);
        Eligibility eligibility =
                new LevelValidator(levels, TimeoutBehavior.FAIL, GroupMembers.UNKNOWN).validateNew(Eligibility.OPEN);
        Origin origin = Origin.of(ID, "t", new DefinitionId("w", 1), null, null, "gus");
        snapshot = transition()
                .start(new Command.Start(
                        origin, null, "review", "{}", new SuspensionDefinition("Title", "0", policy, eligibility, 0)))
                .after();
    }

    private SuspensionRow current() {
        return snapshot.suspension(snapshot.execution().suspensionId());
    }

    private Stream<String> awaited() {
        return Stream.of("ann", "bob", "cy", "gus", "mia", "zed")
                .filter(user -> Audience.waitsFor(current().levelVoters().orElseThrow(), party(user)));
    }

    private Reply vote(String user, Verdict verdict) {
        return act(
                user,
                new SuspensionAction.Decide(
                        DecisionRequest.of(current().id(), verdict).withComment("why"), null));
    }

    private Reply delegate(String user, String delegate) {
        return act(user, new SuspensionAction.Delegate(person(delegate), null));
    }

    private Reply change(VoterOperation operation, Assignees people) {
        return act("root", new SuspensionAction.ChangeVoters(operation, people, GroupMembers.complete(MEMBERS), "why"));
    }

    private Reply reschedule(int minutes) {
        return act("root", new SuspensionAction.Reschedule(Expiry.after(ofMinutes(minutes)), "why"));
    }

    private void escalate() {
        now = current().expiresAt();
        apply(new Command.Expire(ID, current().id()));
    }

    private Reply act(String user, SuspensionAction action) {
        return act(party(user), action);
    }

    private Reply act(ActingUser actingUser, SuspensionAction action) {
        return apply(new Command.ApplyAction("t", current().id(), actingUser, action));
    }

    private Reply apply(Command command) {
        Change change = transition().apply(snapshot, false, List.of(command));
        if (change.denials().containsKey(0)) {
            throw change.denials().get(0);
        }
        snapshot = change.after();
        return change.replies().get(0);
    }

    private Transition transition() {
        return new Transition(now, () -> new UUID(0, ++ids));
    }
}
