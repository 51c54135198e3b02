package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.StepFlow;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nothing overtakes an attempt that is still running, though it has timed out or lost its lease or its engine. */
class RunningAttemptTest {
    /** The shortest, which is also how long an attempt is waited for before its execution stalls. */
    private static final Duration LEASE = ofSeconds(1);

    @RegisterExtension
    final Instances instances = new Instances();

    private final Gate gate = new Gate();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final AtomicReference<StepContext> running = new AtomicReference<>();

    @AfterEach
    void letStepsEnd() {
        gate.open();
    }

    @Test
    void whatFollowsATimedOutAttemptWaitsForItOnEveryInstanceAndMeanwhileItStalls() throws Exception {
        Workflow<Note> undone =
                define("undone", flow -> timed(flow, 1).undo(logging("revoke")).end("done"));
        Workflow<Note> bare = define("bare", flow -> timed(flow, 1).end("done"));
        Workflow<Note> retried = define("retried", flow -> timed(flow, 2).end("done"));
        Workflow<Note> diverted = define(
                "diverted",
                flow -> timed(flow, 1)
                        .ifFailed(failed ->
                                failed.step("apologise", logging("apologise")).end("sorry"))
                        .end("done"));
        Workflow<Note> booked = define(
                "booked",
                flow -> flow.transactionalStep("grant", this::grant)
                        .timeout(ofMillis(50))
                        .retry(RetryPolicy.attempts(1))
                        .ifFailed(failed -> failed.end("sorry"))
                        .end("done"));
        List<Workflow<Note>> all = List.of(undone, bare, retried, diverted, booked);
        Fermata fermata = instances.start(
                instances.builder(undone, bare, retried, diverted, booked).lease(ofSeconds(2)));
        List<Execution> started =
                all.stream().map(each -> fermata.start(each, Note.EMPTY)).toList();
        gate.awaitArrivals(all.size());
        Executions elsewhere =
                instances.start(undone, bare, retried, diverted, booked).executions();
        elsewhere.cancel(started.get(1).id());

        for (Execution execution : started) {
            assertThat(reach(fermata, execution, STALLED).error().orElseThrow().code())
                    .isEqualTo("step-stuck");
            assertThat(elsewhere.retry(execution.id()).isApplied()).isFalse();
        }
        assertThat(elsewhere.cancel(started.get(0).id()).execution().status()).isEqualTo(STALLED);
        assertThat(elsewhere.skipUndo(started.get(0).id(), ADMIN, "Impatient").isApplied())
                .isFalse();
        assertThat(fermata.health().warnings().get("steps"))
                .contains(started.get(0).id().toString());
        assertThat(fermata.health().isReady()).isTrue();
        assertThat(log).isEmpty();
        gate.open();

        for (int i = 0; i < all.size(); i++) {
            Execution execution = started.get(i);
            ExecutionStatus end = i < 2 ? CANCELLED : COMPLETED;
            assertThat(elsewhere.await(execution.id(), Instances.AWAIT_TIMEOUT).status())
                    .isEqualTo(end);
        }
        assertThat(log).containsSubsequence("grant", "revoke").containsSubsequence("grant", "apologise");
        eventually(() -> assertThat(fermata.health().warnings()).isEmpty());
    }

    @Test
    void aTimedOutAttemptKeepsItsWorkerAndAnInstanceThatHasNoOtherIsNotReady() throws Exception {
        Workflow<Note> slow = define("slow", flow -> timed(flow, 2).end("done"));
        Fermata fermata = instances.start(instances.builder(slow).workers(1).lease(LEASE));
        Execution first = fermata.start(slow, Note.EMPTY);
        gate.awaitArrivals(1);
        Execution second = fermata.start(slow, Note.EMPTY);

        eventually(() -> assertThat(fermata.health().problems()).containsKey("workers"));
        assertThat(running.get().executionId()).isEqualTo(first.id());
        gate.open();

        reach(fermata, second, COMPLETED);
        assertThat(fermata.health().isReady()).isTrue();
    }

    @Test
    void aCancelledExecutionEndsOnlyAfterItsStepAndStallsIfThatDoesNotStop() throws Exception {
        Workflow<Note> access =
                define("access", flow -> flow.step("grant", this::grant).end("done"));
        Fermata fermata = instances.start(instances.builder(access).lease(ofSeconds(2)));
        Execution execution = fermata.start(access, Note.EMPTY);
        gate.awaitArrivals(1);

        assertThat(fermata.executions().cancel(execution.id()).execution().unwindingTo())
                .contains(CANCELLED);

        assertThat(reach(fermata, execution, STALLED).error().orElseThrow().code())
                .isEqualTo("step-stuck");
        assertThat(fermata.health().warnings()).containsKey("steps");
        gate.open();
        assertThat(fermata.executions()
                        .await(execution.id(), Instances.AWAIT_TIMEOUT)
                        .status())
                .isEqualTo(CANCELLED);
        assertThat(log).containsExactly("grant");
    }

    @Test
    void aClosedEngineKeepsTheLeaseOfAStepThatIgnoresItsInterrupt() throws Exception {
        Workflow<Note> access = undoable();
        Fermata closing = instances.start(instances.builder(access).lease(ofSeconds(2)));
        Execution execution = closing.start(access, Note.EMPTY);
        gate.awaitArrivals(1);
        closing.close();
        Fermata successor = instances.start(access);

        successor.executions().cancel(execution.id());

        Instant leaseEnd = leaseEnd();
        eventually(() -> assertThat(leaseEnd()).isAfter(leaseEnd));
        assertThat(log).isEmpty();
        gate.open();
        reach(successor, execution, CANCELLED);
        assertThat(log).containsExactly("grant", "revoke");
    }

    @Test
    void anUndoWaitsForAnAttemptThatHasLostItsLeaseInALiveEngine() throws Exception {
        Workflow<Note> access = undoable();
        Fermata overtaken = instances.start(instances.builder(access).workers(1).lease(ofSeconds(2)));
        Execution execution = overtaken.start(access, Note.EMPTY);
        gate.awaitArrivals(1);
        // As another instance does that takes the step over, and hands it back.
        instances.database.execute("update work set token = null, due_at = clock() + interval '1 day'");
        eventually(() -> assertThat(instances.database.count("select count(*) from running_attempt"))
                .isOne());
        Fermata successor = instances.start(instances.builder(access).lease(LEASE));

        successor.executions().cancel(execution.id());

        assertThat(reach(successor, execution, STALLED).error().orElseThrow().code())
                .isEqualTo("step-stuck");
        gate.open();
        assertThat(successor
                        .executions()
                        .await(execution.id(), Instances.AWAIT_TIMEOUT)
                        .status())
                .isEqualTo(CANCELLED);
        assertThat(log).containsExactly("grant", "revoke");
    }

    @Test
    void aCancellationDoesNotWaitForADeadInstanceIfThereIsNothingToUndo() {
        Workflow<Note> access =
                define("access", flow -> flow.step("grant", this::grant).end("done"));
        Fermata front = instances.start(instances.builder(access).workers(0));
        UUID id = front.start(access, Note.EMPTY).id();
        instances.database.execute("update work set token = gen_random_uuid(), due_at = clock() + interval '1 hour'");
        assertThat(front.executions().cancel(id).execution().status()).isEqualTo(ExecutionStatus.RUNNING);
        assertThat(front.executions().cancel(id).isApplied()).isFalse();

        instances.database.advanceClock(ofHours(2));

        assertThat(front.executions().cancel(id).execution().status()).isEqualTo(CANCELLED);
    }

    private Workflow<Note> undoable() {
        return define(
                "access",
                flow -> flow.step("grant", this::grant).undo(logging("revoke")).end("done"));
    }

    private StepFlow<Note> timed(Flow<Note> flow, int attempts) {
        return flow.step("grant", this::grant)
                .timeout(ofMillis(200))
                .retry(RetryPolicy.attempts(attempts).withBackoff(ofMillis(1), ofMillis(1)));
    }

    private Note grant(Note note, StepContext step) {
        running.set(step);
        if (step.attempt() == 1) {
            gate.passIgnoringInterrupts();
        }
        log.add("grant");
        return note;
    }

    private SimpleStep<Note> logging(String entry) {
        return note -> {
            log.add(entry);
            return note;
        };
    }

    private Instant leaseEnd() {
        return instances
                .database
                .column(Instant.class, "select due_at from work where token is not null")
                .get(0);
    }

    private static Workflow<Note> define(String name, Route<Note> flow) {
        return Workflow.define(name, 1, Note.class, flow);
    }
}
