package dev.fermata.internal.transition;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.internal.transition.Reply.APPLIED;
import static dev.fermata.internal.transition.Reply.REPEATED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.ballot.Audience;
import dev.fermata.internal.ballot.GroupMembers;
import dev.fermata.internal.ballot.LevelCheck;
import dev.fermata.internal.ballot.Party;
import dev.fermata.internal.ballot.Person;
import dev.fermata.internal.ballot.Roll;
import dev.fermata.internal.ballot.StandIn;
import dev.fermata.internal.definition.DefinitionId;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.transition.Motion.ChangeVoters.How;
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
    private static final Motion CLAIM = new Motion.Claim(ofHours(9));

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
                () -> act("ann", new Motion.Release()),
                () -> vote("ann", Verdict.APPROVED))) {
            act(current().ballot().delegations().get(0).delegate().id(), CLAIM);
            assertThatThrownBy(() -> act("bob", new Motion.Release())).hasMessageContaining("has claimed it");

            step.run();

            assertThat(current().ballot().claim()).isNull();
        }
    }

    @Test
    void aVoterReleasesTheClaimOfTheirSubstitute() {
        open(level(FINANCE, 1));
        act(standingIn("zed", "ann"), CLAIM);

        assertThat(act("ann", new Motion.Release())).isEqualTo(APPLIED);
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

        assertThatThrownBy(() -> change(How.REASSIGN, user("ann").and(group("managers"))))
                .hasMessageContaining("cannot get it");
    }

    @Test
    void aChangeOfVotersCannotRestOnAKeptVoteThatAnEditWouldVoid() {
        open(level(FINANCE, 2), level(user("mia").and(user("zed")), 2).keepingVotes());
        vote("ann", Verdict.APPROVED);
        escalate();

        assertThatThrownBy(() -> change(How.REMOVE, user("zed"))).hasMessageContaining("cannot get it");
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
        change(How.ADD, group("managers"));
        assertThat(awaited()).containsExactly("ann", "bob", "mia");
        vote("mia", Verdict.APPROVED);
        assertThat(awaited()).containsExactly("ann", "bob");
    }

    @Test
    void commentsCannotShutOutVotersAndNeitherCanShutOutAnAdmin() {
        open(level(FINANCE, 1));
        for (int i = 0; i < Limits.ACTIONS; i++) {
            act("gus", new Motion.Comment("Again"));
        }
        assertThatThrownBy(() -> act("gus", new Motion.Comment("Again"))).hasMessageContaining("limit");
        for (int i = 0; i < Limits.ACTIONS; i++) {
            act("ann", new Motion.Claim(ofMinutes(i + 1)));
        }
        assertThatThrownBy(() -> act("ann", CLAIM)).hasMessageContaining("limit");

        assertThat(List.of(reschedule(120), change(How.REASSIGN, user("mia")))).containsOnly(APPLIED);
    }

    @Test
    void aCorrectionIsNotInTheInboxOfTheInitiatorsSubstitute() {
        open(level(FINANCE, 1));
        vote("ann", Verdict.RETURNED);

        assertThat(awaited()).containsExactly("gus");
        assertThat(Audience.waitsFor(current().electorate().orElseThrow(), standingIn("zed", "gus")))
                .isFalse();
    }

    @Test
    void onlyThoseWhoMayBeAskedCanBeRemovedAndARepeatIsRecognised() {
        open(level(FINANCE.and(group("managers")), 1));
        for (Assignees stranger : List.of(user("anne"), group("Managers"))) {
            assertThatThrownBy(() -> change(How.REMOVE, stranger)).hasMessageContaining("is not asked here");
        }
        for (Assignees asked : List.of(user("mia"), group("managers"))) {
            assertThat(List.of(change(How.REMOVE, asked), change(How.REMOVE, asked)))
                    .containsExactly(APPLIED, REPEATED);
        }

        open(level(FINANCE.and(group("unknown")), 1));
        assertThat(change(How.REMOVE, user("zed"))).isEqualTo(APPLIED);
    }

    @Test
    void aGroupThatTheDirectoryDoesNotKnowHoldsUpAChangeOnlyIfItIsNew() {
        open(level(user("ann"), 1), level(group("unknown"), 1));
        assertThat(List.of(change(How.ADD, user("mia")), change(How.REASSIGN, FINANCE)))
                .containsOnly(APPLIED);

        open(level(user("ann"), 1));
        assertThatThrownBy(() -> change(How.REASSIGN, group("unknown"))).hasMessageContaining("no members");
    }

    @Test
    void aVoteSurvivesAReassignmentToItsVotersGroup() {
        open(level(user("ann").and(user("mia")), 2));
        vote("ann", Verdict.APPROVED);

        change(How.REASSIGN, FINANCE);
        vote("bob", Verdict.APPROVED);

        assertThat(current().standing().status()).isEqualTo(SuspensionStatus.APPROVED);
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

    private static Party party(String user) {
        return new Party(person(user), user.equals("root"), List.of());
    }

    private static Party standingIn(String user, String absent) {
        StandIn standIn = new StandIn(absent, List.of(new StandIn.Link(absent, absent)), Instant.MAX);
        return party(user)
                .with(List.of(new Party.Mandate(standIn, person(absent).groups())));
    }

    private void open(Level... ladder) {
        List<Level> levels = List.of(ladder);
        Question.Paths paths = new Question.Paths(new Exit.End("yes"), new Exit.End("no"), null, null, false);
        Question.Policy policy = new Question.Policy(
                levels, TimeoutBehavior.FAIL, paths, ApprovalRules.none().withEditable("amount"), AN_HOUR);
        Roll roll = new LevelCheck(levels, TimeoutBehavior.FAIL, GroupMembers.UNKNOWN).ofNew(Roll.OPEN);
        Origin origin = Origin.of(ID, "t", new DefinitionId("w", 1), null, null, "gus");
        snapshot = transition()
                .start(new Stimulus.Start(origin, null, "review", "{}", new Question("Title", "0", policy, roll, 0)))
                .after();
    }

    private SuspensionRow current() {
        return snapshot.suspension(snapshot.execution().suspensionId());
    }

    private Stream<String> awaited() {
        return Stream.of("ann", "bob", "cy", "gus", "mia", "zed")
                .filter(user -> Audience.waitsFor(current().electorate().orElseThrow(), party(user)));
    }

    private Reply vote(String user, Verdict verdict) {
        return act(
                user,
                new Motion.Decide(DecisionRequest.of(current().id(), verdict).withComment("why"), null));
    }

    private Reply delegate(String user, String delegate) {
        return act(user, new Motion.Delegate(person(delegate), null));
    }

    private Reply change(How how, Assignees people) {
        return act("root", new Motion.ChangeVoters(how, people, GroupMembers.complete(MEMBERS), "why"));
    }

    private Reply reschedule(int minutes) {
        return act("root", new Motion.Reschedule(Expiry.after(ofMinutes(minutes)), "why"));
    }

    private void escalate() {
        now = current().expiresAt();
        apply(new Stimulus.Expire(ID, current().id()));
    }

    private Reply act(String user, Motion motion) {
        return act(party(user), motion);
    }

    private Reply act(Party party, Motion motion) {
        return apply(new Stimulus.Act("t", current().id(), party, motion));
    }

    private Reply apply(Stimulus stimulus) {
        Change change = transition().apply(snapshot, false, List.of(stimulus));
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
