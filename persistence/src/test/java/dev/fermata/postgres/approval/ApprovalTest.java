package dev.fermata.postgres.approval;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.FINANCE;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Started;
import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ApprovalTest {
    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void anApprovalResumesTheWorkflowWithWhoDecidedAndWhy() {
        Workflow<Note> review = autoRejecting();
        Fermata fermata = instances.start(review);
        Execution execution = fermata.start(review, Note.EMPTY);

        ActionResult result =
                fermata.suspensions().approve(suspensionOf(fermata, execution).id(), MANAGER, "Fine");

        assertThat(result.status()).isEqualTo(ActionResult.Status.ACCEPTED);
        Execution ended = reach(fermata, execution, COMPLETED);
        assertThat(ended.outcome()).contains("approved");
        assertThat(ended.state(Note.class).marks()).containsExactly("before", "after");
        Decision decision = ended.state(Note.class).decision();
        assertThat(decision).isEqualTo(Decision.of("manager", Verdict.APPROVED, Cause.PERSON, "Fine", decision.at()));
        assertThat(fermata.suspensions().get(result.suspension().id()).decisions())
                .containsExactly(decision);
        assertThat(history(fermata, execution.id()))
                .containsExactly(
                        "execution.started",
                        "step.completed",
                        "suspension.created",
                        "suspension.decided",
                        "step.completed",
                        "execution.completed");
    }

    @Test
    void aRejectionTakesItsOwnPath() {
        Workflow<Note> review = autoRejecting();
        Fermata fermata = instances.start(review);
        Execution execution = fermata.start(review, Note.EMPTY);

        fermata.suspensions().reject(suspensionOf(fermata, execution).id(), MANAGER);

        Execution ended = reach(fermata, execution, COMPLETED);
        assertThat(ended.outcome()).contains("rejected");
        assertThat(ended.state(Note.class).marks()).containsExactly("before", "told");
    }

    @Test
    void onlyAssigneesAndAdminsDecideAndAnAdminsDecisionIsAnOverride() {
        Fermata fermata = instances.start();
        UUID id = fermata.approvals()
                .request(request(TIMEOUT))
                .value()
                .suspension()
                .id();

        assertThatThrownBy(() -> fermata.suspensions().approve(id, FINANCE)).isInstanceOf(NotAllowedException.class);
        Suspension closed = fermata.suspensions().approve(id, ADMIN).suspension();

        assertThat(closed.decisions()).extracting(Decision::cause).containsExactly(Cause.OVERRIDE);
    }

    @Test
    void aRepeatedDecisionIsRecordedOnceAndAnyOtherFindsItClosed() {
        Fermata fermata = instances.start();
        Suspensions suspensions = fermata.suspensions();
        UUID id = fermata.approvals()
                .request(request(TIMEOUT))
                .value()
                .suspension()
                .id();
        suspensions.approve(id, MANAGER);
        instances.database.advanceClock(ofDays(1));

        assertThat(suspensions.approve(id, MANAGER).status()).isEqualTo(ActionResult.Status.REPEATED);
        assertThat(suspensions.reject(id, MANAGER).status()).isEqualTo(ActionResult.Status.ALREADY_CLOSED);
        assertThat(suspensions.approve(id, ADMIN).status()).isEqualTo(ActionResult.Status.ALREADY_CLOSED);
        assertThat(suspensions.get(id).decisions()).hasSize(1);
    }

    @Test
    void assigneesTitlePayloadAndExpiryComeFromTheState() {
        Instant deadline = Instant.parse("2099-01-01T00:00:00.123456789Z");
        Workflow<Note> computed = Workflow.define(
                "computed",
                1,
                Note.class,
                flow -> flow.approval(
                                "review",
                                review -> review.title(
                                                note -> "About " + note.marks().get(0))
                                        .payload(Note::marks)
                                        .ask(
                                                note -> user(note.marks().get(0))
                                                        .and(group("audit")),
                                                note -> Expiry.at(Instant.parse(
                                                        note.marks().get(1))))
                                        .onTimeoutFail()
                                        .ifRejected(rejected -> rejected.end("no")))
                        .end("yes"));
        Fermata fermata = instances.start(computed);

        Suspension suspension = suspensionOf(
                fermata, fermata.start(computed, Note.EMPTY.mark("ada").mark(deadline.toString())));

        assertThat(suspension.title()).isEqualTo("About ada");
        assertThat(suspension.payload()).hasToString("[\"ada\",\"" + deadline + "\"]");
        assertThat(suspension.ask()).contains(Assignees.of(List.of("ada"), List.of("audit")));
        assertThat(suspension.expiresAt()).isEqualTo("2099-01-01T00:00:00.123456Z");
    }

    @Test
    void anApprovalWithNobodyToAskStallsAtOnceAndKeepsTheStepBeforeIt() {
        Workflow<Note> nobody = Workflow.define(
                "nobody",
                1,
                Note.class,
                flow -> flow.step("before", note -> note.mark("before"))
                        .approval(
                                "review",
                                review -> review.ask(note -> Assignees.of(List.of(), List.of()), TIMEOUT)
                                        .onTimeoutApprove()
                                        .ifRejected(rejected -> rejected.end("no")))
                        .end("yes"));
        Fermata fermata = instances.start(nobody);

        Execution stalled = reach(fermata, fermata.start(nobody, Note.EMPTY), STALLED);

        assertThat(stalled.node()).isEqualTo("review");
        assertThat(stalled.error().orElseThrow().message()).contains("nobody to ask");
        assertThat(stalled.state(Note.class).marks()).containsExactly("before");
    }

    @Test
    void aReworkLoopOpensANewSuspensionAndGivesEachPassItsOwnIdempotencyKey() {
        Workflow<Note> rework = Workflow.define(
                "rework",
                1,
                Note.class,
                flow -> flow.step("draft", (note, step) -> note.mark(step.idempotencyKey()))
                        .approval(
                                "review",
                                review -> review.ask(user("manager"), TIMEOUT)
                                        .onTimeoutFail()
                                        .ifRejected(rejected -> rejected.goTo("draft")))
                        .end("published"));
        Fermata fermata = instances.start(rework);
        Execution execution = fermata.start(rework, Note.EMPTY);

        UUID first = suspensionOf(fermata, execution).id();
        fermata.suspensions().reject(first, MANAGER);
        UUID second = suspensionOf(fermata, execution).id();
        fermata.suspensions().approve(second, MANAGER);

        assertThat(second).isNotEqualTo(first);
        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void peopleListOnlyWhatConcernsThemSoonestFirstAcrossPages() {
        Fermata fermata = instances.start();
        for (int hours : List.of(3, 1, 5, 2, 4)) {
            fermata.approvals()
                    .request(ApprovalRequest.of(
                            "In " + hours, hours == 5 ? user("other") : group("finance"), ofHours(hours)));
        }
        SuspensionQuery mine = SuspensionQuery.all().withReader(FINANCE);
        fermata.suspensions()
                .approve(
                        fermata.suspensions()
                                .list(mine, PageRequest.first())
                                .items()
                                .get(1)
                                .id(),
                        FINANCE);

        Page<Suspension> first = fermata.suspensions().list(mine, PageRequest.first(3));
        Page<Suspension> second = fermata.suspensions()
                .list(mine, PageRequest.first(3).after(first.next().orElseThrow()));

        assertThat(first.items()).extracting(Suspension::title).containsExactly("In 1", "In 2", "In 3");
        assertThat(second.items()).extracting(Suspension::title).containsExactly("In 4");
        assertThat(second.next()).isEmpty();
        assertThat(fermata.suspensions()
                        .list(SuspensionQuery.pending().withReader(ADMIN), PageRequest.first())
                        .items())
                .extracting(Suspension::title)
                .containsExactly("In 1", "In 3", "In 4", "In 5");
    }

    @Test
    void aBuiltInApprovalNeedsNoWorkerAndIsIdempotentByKey() {
        Fermata fermata = instances.start(instances.builder().workers(0));
        ApprovalRequest request = request(TIMEOUT).withKey("r-1").withPayload(Json.parse("{\"amount\": 480.00}"));

        Started<Approval> first = fermata.approvals().request(request);
        fermata.suspensions().reject(first.value().suspension().id(), MANAGER);
        Started<Approval> again = fermata.approvals().request(request);

        assertThat(first.isNew()).isTrue();
        assertThat(again.isNew()).isFalse();
        assertThat(again.value().id()).isEqualTo(first.value().id());
        assertThat(again.value().status()).isEqualTo(ApprovalStatus.REJECTED);
        assertThat(again.value().suspension().payload()).hasToString("{\"amount\":480.00}");
        assertThat(fermata.executions().get(first.value().id()).outcome()).contains("rejected");
        assertThatThrownBy(() -> fermata.approvals().request(request.withTimeoutBehavior(TimeoutBehavior.AUTO_APPROVE)))
                .isInstanceOf(KeyConflictException.class);
    }
}
