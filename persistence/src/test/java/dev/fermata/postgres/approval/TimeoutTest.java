package dev.fermata.postgres.approval;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.FINANCE;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static dev.fermata.postgres.fixture.Reviews.escalating;
import static dev.fermata.postgres.fixture.Reviews.request;
import static dev.fermata.postgres.fixture.Reviews.timingOut;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.NotAllowedException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeoutTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final List<Event> expiries = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "AUTO_APPROVE, autoApprove, COMPLETED, approved, APPROVED",
        "AUTO_REJECT, autoReject, COMPLETED, rejected, REJECTED",
        "BRANCH, branch, COMPLETED, forgotten,",
        "FAIL, fail, FAILED,,",
        "ESCALATE, escalate, SUSPENDED,,"
    })
    void eachBehaviourTakesItsPathAndPublishesOneExpiry(
            TimeoutBehavior behavior, String word, ExecutionStatus status, String outcome, Verdict verdict) {
        Workflow<Note> review = timingOut(silence -> switch (behavior) {
            case AUTO_APPROVE -> silence.onTimeoutApprove();
            case AUTO_REJECT -> silence.onTimeoutReject();
            case BRANCH ->
                silence.onTimeout(path -> path.step("nudge", note -> note).end("forgotten"));
            case FAIL -> silence.onTimeoutFail();
            case ESCALATE -> silence.escalateTo(group("finance"), TIMEOUT).onTimeoutFail();
        });
        Fermata fermata = instances.start(
                instances.builder(review).subscribe("expiries", expiries::add, Event.SUSPENSION_EXPIRED));
        Execution execution = fermata.start(review, "K-1", Note.EMPTY);
        UUID id = suspensionOf(fermata, execution).id();
        assertThat(fermata.sweep().expired()).isZero();

        instances.database.advanceClock(TIMEOUT);
        assertThat(fermata.sweep().expired()).isOne();
        assertThat(fermata.sweep().expired()).isZero();

        Execution after = reach(fermata, execution, status);
        assertThat(after.outcome()).isEqualTo(Optional.ofNullable(outcome));
        assertThat(after.error().map(Failure::code))
                .isEqualTo(Optional.ofNullable(status == FAILED ? "timeout" : null));
        Suspension expired = fermata.suspensions().get(id);
        assertThat(expired.status()).isEqualTo(SuspensionStatus.EXPIRED);
        assertThat(expired.decisions().stream().map(Decision::verdict))
                .containsExactlyElementsOf(Stream.ofNullable(verdict).toList());
        assertThat(history(fermata, execution.id()))
                .containsOnlyOnce("suspension.expired")
                .doesNotContain("suspension.decided");
        eventually(() -> assertThat(instances.database.count("select count(*) from outbox"))
                .isZero());
        assertThat(expiries).singleElement().satisfies(event -> {
            assertThat(event.suspensionId()).contains(id);
            assertThat(event.executionId()).isEqualTo(execution.id());
            assertThat(event.key()).contains("K-1");
            assertThat(event.tenant()).isEqualTo("default");
            assertThat(event.node()).contains("review");
            assertThat(event.at()).isEqualTo(expired.closedAt().orElseThrow());
            assertThat(event.data().as(JsonNode.class).get("timeoutBehavior").asText())
                    .isEqualTo(word);
        });
    }

    @Test
    void aLongOutageEscalatesOneLevelAndTheOldLevelCannotDecideTheNew() {
        Workflow<Note> review = escalating();
        Fermata fermata = instances.start(review);
        Execution execution = fermata.start(review, Note.EMPTY);
        UUID first = suspensionOf(fermata, execution).id();

        instances.database.advanceClock(ofDays(30));
        assertThat(fermata.sweep().expired()).isOne();

        Suspension second = suspensionOf(fermata, execution);
        assertThat(fermata.suspensions().get(first).successorId()).contains(second.id());
        assertThat(second.level()).isOne();
        assertThat(second.timeoutBehavior()).isEqualTo(TimeoutBehavior.FAIL);
        assertThat(Duration.between(second.createdAt(), second.expiresAt())).isEqualTo(TIMEOUT);
        assertThat(fermata.suspensions().approve(first, MANAGER).status()).isEqualTo(ActionResult.Status.TOO_LATE);
        assertThatThrownBy(() -> fermata.suspensions().approve(second.id(), MANAGER))
                .isInstanceOf(NotAllowedException.class);
        assertThat(fermata.suspensions().approve(second.id(), FINANCE).isAccepted())
                .isTrue();
        assertThat(reach(fermata, execution, COMPLETED).outcome()).contains("approved");
    }

    @Test
    void aDecisionAfterTheDeadlineLosesEvenIfNoSweepHasRun() {
        Workflow<Note> review = autoRejecting();
        Fermata fermata = instances.start(review);
        Execution execution = fermata.start(review, Note.EMPTY);
        UUID id = suspensionOf(fermata, execution).id();
        instances.database.advanceClock(TIMEOUT);

        ActionResult late = fermata.suspensions().approve(id, MANAGER);

        assertThat(late.status()).isEqualTo(ActionResult.Status.TOO_LATE);
        assertThat(late.suspension().status()).isEqualTo(SuspensionStatus.EXPIRED);
        assertThat(reach(fermata, execution, COMPLETED).outcome()).contains("rejected");
    }

    @Test
    void aTimeoutsVerdictReachesTheWorkflowOnAnotherInstanceWithNoPersonAttached() {
        Workflow<Note> review = autoRejecting();
        Fermata first = instances.start(review);
        Execution execution = first.start(review, Note.EMPTY);
        UUID id = suspensionOf(first, execution).id();
        first.close();
        instances.database.advanceClock(TIMEOUT);
        try (Fermata withoutTheWorkflow = instances.start()) {
            assertThat(withoutTheWorkflow.sweep().expired()).isOne();
        }

        Fermata third = instances.start(review);

        Decision seen = reach(third, execution, COMPLETED).state(Note.class).decision();
        assertThat(seen).isEqualTo(Decision.of(null, Verdict.REJECTED, Cause.TIMEOUT, null, seen.at()));
        assertThat(third.suspensions().get(id).decisions()).containsExactly(seen);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noTimerOutlivesADecisionOrACancellation(boolean decided) {
        Workflow<Note> review = escalating();
        Fermata fermata = instances.start(review);
        Execution execution = fermata.start(review, Note.EMPTY);
        UUID id = suspensionOf(fermata, execution).id();
        if (decided) {
            fermata.suspensions().approve(id, MANAGER);
        } else {
            fermata.executions().cancel(execution.id());
        }
        reach(fermata, execution, decided ? COMPLETED : CANCELLED);

        instances.database.advanceClock(ofHours(4));

        assertThat(fermata.sweep().expired()).isZero();
        assertThat(history(fermata, execution.id()))
                .doesNotContain("suspension.expired")
                .containsOnlyOnce("suspension.created");
        assertThat(fermata.suspensions()
                        .list(SuspensionQuery.pending(), PageRequest.first())
                        .items())
                .isEmpty();
    }

    @Test
    void aStoredBehaviourThatIsNotKnownFailsTheExecution() {
        Fermata fermata = instances.start();
        Approval approval = fermata.approvals()
                .request(request(TIMEOUT).withTimeoutBehavior(TimeoutBehavior.AUTO_APPROVE))
                .value();
        instances.database.execute("update suspension set timeout_behavior = 'askTheOracle'");
        instances.database.advanceClock(TIMEOUT);

        fermata.sweep();

        Execution failed = fermata.executions().get(approval.id());
        assertThat(failed.status()).isEqualTo(FAILED);
        assertThat(failed.error().orElseThrow().message()).contains("\"askTheOracle\", is not known");
        assertThat(history(fermata, approval.id())).containsOnlyOnce("suspension.expired");
    }

    @Test
    void aListenerThatHangsDelaysNoExpiry() throws Exception {
        Gate notification = new Gate();
        Fermata fermata = instances.start(instances
                .builder()
                .sweep(SweepSettings.every(ofHours(1)))
                .subscribe("slow", event -> notification.pass(), Event.SUSPENSION_CREATED));
        ApprovalRequest brief = request(ofMillis(200)).withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT);
        UUID first = fermata.approvals().request(brief).value().id();
        notification.awaitArrivals(1);
        UUID second = fermata.approvals().request(brief).value().id();

        // The next tick is an hour away, so only the trigger that is armed for each deadline can do this.
        assertThat(fermata.approvals().await(first, AWAIT_TIMEOUT).status()).isEqualTo(ApprovalStatus.REJECTED);
        assertThat(fermata.approvals().await(second, AWAIT_TIMEOUT).cause()).contains(Cause.TIMEOUT);
        notification.open();
    }
}
