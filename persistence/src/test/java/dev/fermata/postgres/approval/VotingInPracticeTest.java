package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.suspension.ActionResult.Status.ACCEPTED;
import static dev.fermata.suspension.ActionResult.Status.ALREADY_CLOSED;
import static dev.fermata.suspension.SuspensionStatus.APPROVED;
import static dev.fermata.suspension.SuspensionStatus.PENDING;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.ExcludedException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageStatus;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.BulkResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.InboxCounts;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.InboxQuery.Source;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.SweepResult;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import dev.fermata.suspension.Voting;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Votes among directories, children, clocks, admins and other instances. Two instances serve all tests, each in its own
 * tenant.
 */
class VotingInPracticeTest {
    private static final Actor ANN = Actor.of("ann");
    private static final Actor BOB = Actor.of("bob");
    private static final Actor CY = Actor.of("cy");
    private static final Actor DI = Actor.of("di");
    private static final Actor ZED = Actor.of("zed");
    private static final Expiry AN_HOUR = Expiry.after(ofHours(1));
    private static final Level ONE = Level.of(group("finance"), AN_HOUR);
    private static final Level TWO = ONE.withQuorum(Quorum.of(2));
    private static final ApprovalRules FOUR_EYES = ApprovalRules.none().excludingInitiator();

    private static final Workflow<Note> CHECKED = Workflow.define(
            "checked",
            1,
            Note.class,
            flow -> flow.approval("check", check -> finance(check.rules(FOUR_EYES), 1))
                    .end("approved"));
    private static final Workflow<Note> PARENT = Workflow.define(
            "parent",
            1,
            Note.class,
            flow -> flow.subWorkflow("child", CHECKED, note -> note, child -> {})
                    .end("done"));
    private static final Workflow<Note> CROWD = Workflow.define(
            "crowd",
            1,
            Note.class,
            flow -> flow.approval("vote", vote -> finance(vote, 3))
                    .step("after", note -> note.mark("after"))
                    .end("approved"));
    private static final Workflow<Note> FRESH = Workflow.define(
            "fresh",
            1,
            Note.class,
            flow -> flow.approval("last", VotingInPracticeTest::someoneNew).end("approved"));
    private static final Workflow<Note> FAMILY = Workflow.define(
            "family",
            1,
            Note.class,
            flow -> flow.approval("first", VotingInPracticeTest::someoneNew)
                    .parallel(
                            "both",
                            both -> both.branch("left", left -> left.approval("l", VotingInPracticeTest::someoneNew))
                                    .branch("right", right -> right.approval("r", VotingInPracticeTest::someoneNew)))
                    .subWorkflow("child", FRESH, note -> note, child -> {})
                    .approval("last", VotingInPracticeTest::someoneNew)
                    .end("approved"));
    private static final Workflow<Note> REWORK = Workflow.define(
            "rework",
            1,
            Note.class,
            flow -> flow.approval("first", VotingInPracticeTest::someoneNew)
                    .approval(
                            "second",
                            second -> second.excludeEarlierApprovers()
                                    .ask(group("staff"), AN_HOUR)
                                    .onTimeoutFail()
                                    .ifRejected(rejected -> rejected.goTo("first")))
                    .end("approved"));
    private static final Workflow<Note> UNANIMOUS = Workflow.define(
            "unanimous",
            1,
            Note.class,
            flow -> flow.approval(
                            "all",
                            all -> all.ask(group("legal"), AN_HOUR)
                                    .quorum(Quorum.all())
                                    .onTimeoutFail()
                                    .ifRejected(rejected -> rejected.end("rejected")))
                    .approval("last", VotingInPracticeTest::someoneNew)
                    .end("approved"));

    private record Answer(UUID suspension, String person) {}

    /** Is down for the tenants in {@code refusals}, and counts what it refuses. */
    private static final class Staff implements Directory {
        final Map<String, Integer> refusals = new ConcurrentHashMap<>();
        private final Directory people = Directory.of(Map.of(
                "finance", List.of("ann", "bob", "cy"),
                "legal", List.of("di", "eve"),
                "staff", List.of("ann", "bob", "cy", "di", "eve")));

        @Override
        public Set<String> groupsOf(String tenant, String user) throws Exception {
            return reachedBy(tenant).groupsOf(tenant, user);
        }

        @Override
        public Set<String> membersOf(String tenant, String group) throws Exception {
            return reachedBy(tenant).membersOf(tenant, group);
        }

        private Directory reachedBy(String tenant) throws IOException {
            if (refusals.computeIfPresent(tenant, (name, count) -> count + 1) != null) {
                throw new IOException("Cannot bind with password hunter2");
            }
            return people;
        }
    }

    private static final Staff STAFF = new Staff();
    private static final ScriptedQueue ANSWERS = new ScriptedQueue();
    private static Instances instances;
    private static Fermata instance;
    private static Fermata instanceWithoutDirectory;

    private final Tenant tenant = instance.tenant(UUID.randomUUID().toString());
    private final Tenant elsewhere = instanceWithoutDirectory.tenant(tenant.name());
    private final Suspensions suspensions = tenant.suspensions();

    @BeforeAll
    static void startInstances() {
        instances = new Instances();
        instance = instances.start(instances
                .builder(CHECKED, PARENT, CROWD, FAMILY, REWORK, UNANIMOUS)
                .directory(STAFF)
                .bind(Binding.from(ANSWERS)
                        .read(Answer.class)
                        .decideAs(
                                answer -> Actor.of(answer.person()),
                                answer -> DecisionRequest.of(answer.suspension(), Verdict.APPROVED))));
        instanceWithoutDirectory = instances.start();
    }

    @AfterAll
    static void stopInstances() throws Exception {
        instances.close();
    }

    @Test
    void aCallerIsToldThatTheDirectoryIsAwayAndSucceedsOnceItIsBack() {
        UUID id = ask(ONE);
        STAFF.refusals.put(tenant.name(), 0);

        for (ThrowingCallable call :
                List.<ThrowingCallable>of(() -> suspensions.approve(id, ANN), () -> inbox(ANN), () -> ask(TWO))) {
            assertThatThrownBy(call).isInstanceOf(UnavailableException.class).hasMessageNotContaining("hunter2");
        }
        STAFF.refusals.remove(tenant.name());

        assertThat(inbox(ANN)).containsExactly(id);
        assertThat(approve(id, ANN)).isEqualTo(APPROVED);
    }

    @Test
    void aKeyFindsItsApprovalWhateverTheDirectoryNowSays() {
        ApprovalRequest keyed = request(ONE.withQuorum(Quorum.all())).withKey("order-1");
        UUID id = ask(keyed);
        STAFF.refusals.put(tenant.name(), 0);

        assertThat(ask(keyed)).isEqualTo(id);
        assertThat(elsewhere.approvals().request(keyed).isNew()).isFalse();
        assertThatThrownBy(() -> ask(request(TWO).withKey("order-1"))).isInstanceOf(KeyConflictException.class);
        assertThatThrownBy(() -> ask(keyed.withKey("order-2"))).isInstanceOf(UnavailableException.class);
    }

    @Test
    void rulesThatWouldNotHoldAreRefusedWhenTheApprovalOpens() {
        assertThatThrownBy(() -> ask(request(ONE).withRules(ApprovalRules.none().excluding(group("Legal")))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("excludes the group \"Legal\"");
        assertThatThrownBy(() -> ask(request(TWO)
                        .withPayload(Map.of("amount", 480))
                        .withRules(ApprovalRules.none().withEditable("amount"))
                        .withTimeoutBehavior(TimeoutBehavior.AUTO_APPROVE)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("one voter's edit");
    }

    @Test
    void aDelegateWhoseVoterCameFirstStillVotesAsASubstitute() {
        tenant.substitutions()
                .name(BOB, "bob", "zed", null, instances.database.now().plus(ofDays(1)));
        UUID id = ask(TWO);
        suspensions.delegate(id, ANN, "zed", null);
        approve(id, ANN);

        assertThat(approve(id, ZED)).isEqualTo(APPROVED);
    }

    @Test
    void anAdminWhoCompletesAQuorumByChangingTheVotersIsNoEarlierApprover() {
        tenant.start(UNANIMOUS, Note.EMPTY);
        UUID id = awaitPending("all");
        approve(id, DI);
        suspensions.removeVoters(id, ADMIN, user("eve"), "Has left");

        assertThat(excludedWhenApproving("last", ANN)).containsExactly("di");
    }

    @Test
    void aWorkerAsksAgainUntilTheDirectoryIsBack() {
        STAFF.refusals.put(tenant.name(), 0);
        Execution execution = tenant.start(CROWD, Note.EMPTY);
        eventually(() -> assertThat(STAFF.refusals.get(tenant.name())).isGreaterThanOrEqualTo(3));
        assertThat(pending()).isEmpty();

        STAFF.refusals.remove(tenant.name());

        assertThat(voting(suspensionOf(tenant, execution).id()).approvalsMissing())
                .isEqualTo(3);
    }

    @Test
    void withoutADirectoryOnlyRulesThatNeedAGroupsMembersAreRefused() {
        for (ApprovalRequest needy : List.of(
                request(ONE.withQuorum(Quorum.all())),
                request(ONE.withQuorum(Quorum.of(2).toleratingRejections())),
                request(ONE).withRules(ApprovalRules.none().excluding(group("legal"))))) {
            assertThatThrownBy(() -> elsewhere.approvals().request(needy))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("has no directory");
        }
        UUID id =
                elsewhere.approvals().request(request(TWO)).value().suspension().id();

        assertThatThrownBy(() -> elsewhere.suspensions().approve(id, ANN)).isInstanceOf(NotAllowedException.class);
        assertThat(elsewhere
                        .suspensions()
                        .approve(id, ANN.withGroups("finance"))
                        .status())
                .isEqualTo(ACCEPTED);
    }

    @Test
    void aQuorumThatCannotBeMetAtAnyLevelStallsAWorkflowAtOnceAndRefusesARequest() {
        Execution execution = tenant.start(CROWD, Note.EMPTY.mark("ann"));

        assertThat(errorOf(execution)).contains("needs the approval of 3 people");
        assertThat(Collections.frequency(history(tenant, execution.id()), Event.STEP_FAILED))
                .isLessThanOrEqualTo(1);
        assertThatThrownBy(() -> ask(request(ONE).withEscalation(ONE.withQuorum(Quorum.of(4)))))
                .hasMessageContaining("Level 2 needs the approval of 4 people");
        assertThat(pending()).isEmpty();
    }

    @Test
    void excludingAnInitiatorWhereThereIsNoneIsAnError() {
        assertThat(errorOf(tenant.start(CHECKED, Note.EMPTY))).contains("its start named nobody");
        assertThatThrownBy(() -> ask(request(ONE).withRules(FOUR_EYES)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("its start named nobody");
    }

    @Test
    void aChildExcludesItsParentsInitiator() {
        Execution parent = tenant.executions()
                .start(StartRequest.of(PARENT, Note.EMPTY).withInitiator(ANN))
                .value();
        UUID id = awaitPending("check");

        assertThatThrownBy(() -> suspensions.approve(id, ANN)).isInstanceOf(ExcludedException.class);
        approve(id, BOB);
        reach(tenant, parent, ExecutionStatus.COMPLETED);
    }

    @Test
    void earlierApproversAreFoundAboveAndInEarlierChildrenButNotInABranchAlongside() {
        tenant.start(FAMILY, Note.EMPTY);

        assertThat(excludedWhenApproving("first", ANN)).isEmpty();
        assertThat(excludedWhenApproving("l", BOB)).containsExactly("ann");
        assertThat(excludedWhenApproving("r", CY)).containsExactly("ann");
        assertThat(excludedWhenApproving("last", DI)).containsExactly("ann", "bob", "cy");
        assertThat(excludedWhenApproving("last", Actor.of("eve"))).containsExactly("ann", "bob", "cy", "di");
    }

    @Test
    void afterReworkAnApproverMayRepeatTheirOwnNodeButNeverTakeTheOther() {
        tenant.start(REWORK, Note.EMPTY);
        excludedWhenApproving("first", ANN);
        suspensions.reject(awaitPending("second"), BOB);

        assertThat(excludedWhenApproving("first", CY)).isEmpty();
        assertThat(excludedWhenApproving("second", BOB)).containsExactly("ann", "cy");
    }

    @Test
    void anEscalationReplacesPeopleAndVotesUnlessItKeepsThem() {
        Level legal = Level.of(group("legal"), AN_HOUR).withQuorum(Quorum.of(2));

        UUID replaced = escalatedAfterAnnsVote(legal);
        assertThat(voting(replaced).approvalsMissing()).isEqualTo(2);
        assertThatThrownBy(() -> suspensions.approve(replaced, BOB)).isInstanceOf(NotAllowedException.class);

        UUID people = escalatedAfterAnnsVote(legal.keepingPeople());
        assertThat(List.of(approve(people, ANN), approve(people, DI))).containsExactly(PENDING, APPROVED);

        UUID votes = escalatedAfterAnnsVote(legal.keepingVotes());
        assertThat(inbox(BOB)).isEmpty();
        assertThat(approve(votes, DI)).isEqualTo(APPROVED);

        UUID both = escalatedAfterAnnsVote(legal.keepingPeople().keepingVotes());
        assertThat(suspensions.approve(both, ANN).suspension().status()).isEqualTo(PENDING);
        assertThat(approve(both, BOB)).isEqualTo(APPROVED);
    }

    @Test
    void keptVotesNeverLetTheClockCompleteAQuorum() {
        UUID above = escalatedAfterAnnsVote(Level.of(group("legal"), AN_HOUR).keepingVotes());

        assertThat(suspensions.get(above).status()).isEqualTo(PENDING);
        assertThat(voting(above).votes()).isEmpty();
    }

    @Test
    void reassigningVoidsTheVotesOfThoseWhoAreNoLongerAsked() {
        UUID id = ask(TWO);
        approve(id, ANN);
        assertThatThrownBy(() -> suspensions.reassign(id, BOB, group("legal"), "Mine"))
                .isInstanceOf(NotAllowedException.class);

        suspensions.reassign(id, ADMIN, group("legal"), "Wrong desk");

        assertThat(List.of(inbox(BOB), inbox(DI))).containsExactly(List.of(), List.of(id));
        assertThat(voting(id).votes()).isEmpty();
    }

    @Test
    void anAddedVoterIsNeededAndRemovingTheLastOneMissingApproves() {
        UUID id = ask(ONE.withQuorum(Quorum.all()));
        suspensions.addVoters(id, ADMIN, user("di"), "A legal matter");
        assertThat(Stream.of(ANN, BOB, CY).map(voter -> approve(id, voter))).containsOnly(PENDING);

        Suspension closed =
                suspensions.removeVoters(id, ADMIN, user("di"), "Has left").suspension();

        assertThat(closed.status()).isEqualTo(APPROVED);
        assertThat(tenant.executions().get(closed.executionId()).status()).isEqualTo(ExecutionStatus.COMPLETED);
    }

    @Test
    void aChangeThatWouldBreakTheQuorumOrAskAnExcludedPersonIsRefused() {
        UUID id = ask(request(TWO).withInitiator(ZED).withRules(FOUR_EYES));
        approve(id, ANN);
        suspensions.removeVoters(id, ADMIN, user("ann"), "Conflict of interest");

        for (ThrowingCallable change : List.<ThrowingCallable>of(
                () -> suspensions.removeVoters(id, ADMIN, user("bob"), "Ill"),
                () -> suspensions.reassign(id, ADMIN, user("di"), "Alone"),
                () -> suspensions.addVoters(id, ADMIN, user("zed"), "Keen"))) {
            assertThatThrownBy(change)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("cannot be changed");
        }
        assertThatThrownBy(() -> suspensions.approve(id, ANN)).isInstanceOf(NotAllowedException.class);
        assertThat(List.of(approve(id, BOB), approve(id, CY))).containsExactly(PENDING, APPROVED);
    }

    @Test
    void overridingAQuorumTakesTheWishAndAReason() {
        UUID id = ask(TWO);
        DecisionRequest override = DecisionRequest.approve(id).asOverride();

        assertThatThrownBy(() -> suspensions.approve(id, ADMIN, "Urgent")).isInstanceOf(NotAllowedException.class);
        assertThatThrownBy(() -> suspensions.decide(override, ADMIN)).isInstanceOf(NotAllowedException.class);
        assertThat(suspensions
                        .decide(override.withComment("Urgent"), ADMIN)
                        .suspension()
                        .status())
                .isEqualTo(APPROVED);
    }

    @Test
    void whereOverridesAreForbiddenAnAdminChangesNothing() {
        UUID id = ask(request(ONE).withRules(ApprovalRules.none().forbiddingOverrides()));
        tenant.substitutions()
                .name(ADMIN, "ann", "zed", null, instances.database.now().plus(ofDays(1)));

        for (ThrowingCallable attempt : List.<ThrowingCallable>of(
                () -> suspensions.approve(id, ADMIN),
                () -> suspensions.decide(DecisionRequest.reject(id).asOverride().withComment("No"), ADMIN),
                () -> suspensions.reassign(id, ADMIN, user("admin"), "Mine"),
                () -> suspensions.addVoters(id, ADMIN, user("admin"), "Mine"),
                () -> suspensions.removeVoters(id, ADMIN, user("ann"), "Out"),
                () -> suspensions.reschedule(id, ADMIN, Expiry.after(ofMinutes(1)), "Hurry"))) {
            assertThatThrownBy(attempt).isInstanceOf(NotAllowedException.class).hasMessageContaining("forbids");
        }
        assertThatThrownBy(() -> suspensions.approve(id, ZED)).isInstanceOf(NotAllowedException.class);
        assertThat(approve(id, ANN)).isEqualTo(APPROVED);
    }

    @Test
    void theLastTwoVotesFromTwoInstancesAtOnceBothCountAndResumeOnce() throws SQLException {
        Execution execution = tenant.start(CROWD, Note.EMPTY);
        UUID id = suspensionOf(tenant, execution).id();
        approve(id, ANN);
        Connection first = instances.transaction();
        Connection second = instances.transaction();

        ActionResult bobs = tenant.joining(first).suspensions().approve(id, BOB);
        CompletableFuture<ActionResult> cys = instances.inBackground(
                () -> elsewhere.joining(second).suspensions().approve(id, CY.withGroups("finance")));
        instances.database.awaitBlockedBy(first);
        first.commit();
        assertThat(List.of(bobs.status(), cys.join().status())).containsOnly(ACCEPTED);
        second.commit();

        reach(tenant, execution, ExecutionStatus.COMPLETED);
        assertThat(voting(id).votes()).hasSize(3);
        assertThat(history(tenant, execution.id())).containsOnlyOnce(Event.STEP_COMPLETED, Event.EXECUTION_COMPLETED);
    }

    @Test
    void noReminderOrEscalationOutlivesADecisionOrACancellation() {
        ApprovalRequest nagging = request(
                        Level.of(group("finance"), Expiry.after(ofHours(3))).withRemindEvery(AN_HOUR))
                .withEscalation(group("legal"), ofHours(1));
        UUID approved = ask(nagging);
        UUID cancelled = ask(nagging);
        pass(ofHours(1));
        instances.database.advanceClock(ofHours(1));

        approve(approved, ANN);
        tenant.executions().cancel(suspensions.get(cancelled).executionId());
        pass(ofHours(2));

        assertThat(eventsOf(approved)).containsExactly("created", "reminded", "decided");
        assertThat(eventsOf(cancelled)).containsExactly("created", "reminded", "cancelled");
        assertThat(List.of(inbox(BOB), inbox(DI))).containsOnly(List.of());
    }

    @Test
    void afterDowntimeTwoInstancesSendOneReminderAndThenKeepTheInterval() {
        UUID id = ask(ONE.withRemindEvery(Expiry.after(ofMinutes(5))));
        instances.database.advanceClock(ofMinutes(32));

        CompletableFuture<SweepResult> other = instances.inBackground(elsewhere.suspensions()::sweep);
        suspensions.sweep();
        other.join();
        pass(ofMinutes(3));
        assertThat(eventsOf(id)).containsExactly("created", "reminded");

        pass(ofMinutes(2));
        assertThat(eventsOf(id)).containsExactly("created", "reminded", "reminded");
    }

    @Test
    void eachDecisionInBulkHasItsOwnResult() {
        UUID closed = ask(ONE);
        approve(closed, BOB);
        UUID own = ask(request(ONE).withInitiator(ANN).withRules(FOUR_EYES));
        UUID open = ask(ONE);

        List<BulkResult> results = suspensions.decideAll(
                Stream.of(closed, own, UUID.randomUUID(), open)
                        .map(DecisionRequest::reject)
                        .toList(),
                ANN);

        assertThat(results)
                .extracting(item -> item.result()
                        .<Object>map(ActionResult::status)
                        .orElseGet(() -> item.error().orElseThrow().getClass()))
                .containsExactly(ALREADY_CLOSED, ExcludedException.class, NotFoundException.class, ACCEPTED);
        assertThat(suspensions.get(open).status()).isEqualTo(SuspensionStatus.REJECTED);
        assertThatThrownBy(() -> suspensions.decideAll(Collections.nCopies(101, DecisionRequest.approve(own)), BOB))
                .isInstanceOf(InvalidInputException.class);
        assertThat(suspensions.get(own).status()).isEqualTo(PENDING);
    }

    @Test
    void anInboxIsFilteredPagedAndCounted() {
        tenant.substitutions()
                .name(DI, "di", "ann", null, instances.database.now().plus(ofDays(1)));
        UUID workflows = suspensionOf(tenant, tenant.start(CROWD, Note.EMPTY)).id();
        UUID others = ask(ApprovalRequest.of("Contract", group("legal"), ofHours(4)));
        UUID both = ask(ApprovalRequest.of("100% refund", user("ann").and(group("finance")), ofHours(3)));
        UUID own = ask(ApprovalRequest.of("100 refunds", user("ann"), ofHours(2)));
        ask(ApprovalRequest.of("Not hers", user("bob"), ofHours(1)));
        InboxQuery all = InboxQuery.of(ANN);

        assertThat(inbox(all.withSource(Source.OWN))).containsExactly(own, both);
        assertThat(inbox(all.withSource(Source.GROUPS))).containsExactly(workflows, both);
        assertThat(inbox(all.withSource(Source.OTHERS))).containsExactly(others);
        assertThat(inbox(all.withWorkflow("crowd"))).containsExactly(workflows);
        assertThat(inbox(all.withText("0% REF"))).containsExactly(both);
        assertThat(inbox(all.withDueBefore(suspensions.get(both).expiresAt()))).containsExactly(workflows, own);

        Page<Suspension> first = suspensions.inbox(all, PageRequest.first(3));
        Page<Suspension> last =
                suspensions.inbox(all, PageRequest.first(3).after(first.next().orElseThrow()));
        assertThat(first.items()).extracting(Suspension::id).containsExactly(workflows, own, both);
        assertThat(last.items()).extracting(Suspension::id).containsExactly(others);
        assertThat(last.next()).isEmpty();

        InboxCounts counts = suspensions.inboxCounts(all);
        assertThat(List.of(counts.total(), counts.of(Source.OWN), counts.of(Source.GROUPS), counts.of(Source.OTHERS)))
                .containsExactly(4, 2, 2, 1);
        assertThat(suspensions.inboxCounts(all.withText("refund")).total()).isEqualTo(2);
        assertThat(instance.tenant("another").suspensions().inboxCounts(all).total())
                .isZero();
    }

    @Test
    void decisionsFromAQueueObeyTheDirectoryExclusionsAndSubstitutes() {
        instance.substitutions()
                .name(BOB, "bob", "zed", null, instances.database.now().plus(ofDays(1)));
        UUID id = instance.approvals()
                .request(request(TWO).withInitiator(ANN).withRules(FOUR_EYES))
                .value()
                .suspension()
                .id();

        for (String person : List.of("ann", "zed", "cy")) {
            ANSWERS.deliver(ScriptedQueue.message(
                    person, Json.of(new Answer(id, person)).toString()));
            Invoices.awaitMessage(instance, person, person.equals("ann") ? MessageStatus.PARKED : MessageStatus.DONE);
        }

        Suspension decided = instance.suspensions().get(id);
        assertThat(decided.status()).isEqualTo(APPROVED);
        assertThat(decided.decisions())
                .extracting(vote -> vote.onBehalfOf().or(vote::actor).orElseThrow())
                .containsExactly("bob", "cy");
    }

    /** Excludes whoever the state's marks name. */
    private static ApprovalSpec.Complete finance(ApprovalSpec<Note> approval, int votes) {
        return approval.exclude(note ->
                        user(note.marks().isEmpty() ? "zed" : note.marks().get(0)))
                .ask(group("finance"), AN_HOUR)
                .quorum(Quorum.of(votes))
                .onTimeoutFail()
                .ifRejected(rejected -> rejected.end("rejected"));
    }

    private static ApprovalSpec.Complete someoneNew(ApprovalSpec<Note> approval) {
        return approval.excludeEarlierApprovers()
                .ask(group("staff"), AN_HOUR)
                .onTimeoutFail()
                .ifRejected(rejected -> rejected.end("rejected"));
    }

    private static ApprovalRequest request(Level level) {
        return ApprovalRequest.of("Refund", level);
    }

    private UUID ask(Level level) {
        return ask(request(level));
    }

    private UUID ask(ApprovalRequest request) {
        return tenant.approvals().request(request).value().suspension().id();
    }

    private SuspensionStatus approve(UUID id, Actor voter) {
        ActionResult result = suspensions.approve(id, voter);
        assertThat(result.status()).isEqualTo(ACCEPTED);
        return result.suspension().status();
    }

    private Voting voting(UUID id) {
        return suspensions.get(id).voting().orElseThrow();
    }

    private List<UUID> inbox(Actor person) {
        return inbox(InboxQuery.of(person));
    }

    private List<UUID> inbox(InboxQuery query) {
        return suspensions.inbox(query, PageRequest.first()).items().stream()
                .map(Suspension::id)
                .toList();
    }

    private List<Suspension> pending() {
        return suspensions.list(SuspensionQuery.pending(), PageRequest.first()).items();
    }

    private UUID awaitPending(String name) {
        eventually(() -> assertThat(pending()).extracting(Suspension::node).contains(name));
        return pending().stream()
                .filter(suspension -> suspension.node().equals(name))
                .findFirst()
                .orElseThrow()
                .id();
    }

    private Set<String> excludedWhenApproving(String name, Actor voter) {
        UUID id = awaitPending(name);
        approve(id, voter);
        return voting(id).excludedUsers();
    }

    private UUID escalatedAfterAnnsVote(Level above) {
        UUID id = ask(request(TWO).withEscalation(above));
        approve(id, ANN);
        pass(ofHours(1));
        return suspensions.get(id).successorId().orElseThrow();
    }

    private String errorOf(Execution execution) {
        return reach(tenant, execution, ExecutionStatus.STALLED)
                .error()
                .orElseThrow()
                .message();
    }

    private List<String> eventsOf(UUID id) {
        return history(tenant, suspensions.get(id).executionId()).stream()
                .filter(type -> type.startsWith("suspension."))
                .map(type -> type.substring("suspension.".length()))
                .toList();
    }

    private void pass(Duration time) {
        instances.database.advanceClock(time);
        suspensions.sweep();
    }
}
