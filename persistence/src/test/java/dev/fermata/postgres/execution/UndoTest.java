package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.execution.ExecutionStatus.WAITING;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Executions;
import dev.fermata.execution.Progress;
import dev.fermata.execution.StartRequest;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.ScriptedDestination;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.Workflow;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Gate gate = new Gate();

    @Test
    void aFailureUndoesTheStepsLatestFirstIncludingTheOneThatFailed() {
        Workflow<Note> trip = define(flow -> undoable(undoable(flow, "flight"), "hotel")
                .step("car", note -> {
                    throw new NonRetryableException("none left");
                })
                .undo(logging("undo car"))
                .end("booked"));
        Fermata fermata = instances.start(trip);

        Execution failed = reach(fermata, fermata.start(trip, Note.EMPTY), FAILED);

        assertThat(log).containsExactly("flight", "hotel", "undo car", "undo hotel", "undo flight");
        assertThat(failed.error().orElseThrow().message()).isEqualTo("none left");
        assertThat(failed.node()).isEqualTo("car");
    }

    @Test
    void aCompletionUndoesNothingAndATimeoutOnAnInstanceWithoutTheWorkflowUndoesAll() {
        Workflow<Note> access = define(flow -> undoable(flow, "grant")
                .approval(
                        "review",
                        review -> review.ask(user("manager"), TIMEOUT)
                                .onTimeoutFail()
                                .ifRejected(rejected -> rejected.end("no")))
                .end("yes"));
        Fermata fermata = instances.start(access);
        Execution rejected = fermata.start(access, Note.EMPTY);
        fermata.suspensions().reject(suspensionOf(fermata, rejected).id(), MANAGER);
        Execution ignored = reach(fermata, fermata.start(access, Note.EMPTY), SUSPENDED);

        instances.database.advanceClock(TIMEOUT);
        instances.start().sweep();

        assertThat(reach(fermata, ignored, FAILED).error().orElseThrow().code()).isEqualTo("timeout");
        assertThat(log).containsExactly("grant", "grant", "undo grant");
    }

    @Test
    void aStepThatDiedWithItsInstanceIsStillUndoneAndTheUndoKnowsItsKey() throws Exception {
        Workflow<Note> access = define(flow -> flow.step("grant", (note, step) -> {
                    log.add(step.idempotencyKey());
                    gate.pass();
                    return note;
                })
                .undo((note, undo) -> note.mark(undo.undoneKey().orElseThrow()).mark(undo.idempotencyKey()))
                .end("done"));
        Fermata dying = instances.start(access);
        Execution execution = dying.start(access, Note.EMPTY);
        gate.awaitArrivals(1);
        instances.start().executions().cancel(execution.id());
        dying.close();

        List<String> keys = reach(instances.start(access), execution, CANCELLED)
                .state(Note.class)
                .marks();

        assertThat(log).containsExactly(keys.get(0));
        assertThat(keys).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUndoNeverOvertakesTheStepThatIsStillRunning(boolean cancelledElsewhere) throws Exception {
        AtomicReference<StepContext> running = new AtomicReference<>();
        Workflow<Note> access = define(flow -> flow.step("grant", (note, step) -> {
                    running.set(step);
                    gate.pass();
                    return note.mark("granted");
                })
                .undo((note, undo) -> note.mark(undo.isCancelled() ? "told to stop" : "revoked"))
                .step("use", logging("use"))
                .end("done"));
        Fermata fermata = instances.start(access);
        Execution execution = fermata.start(access, Note.EMPTY);
        gate.awaitArrivals(1);

        (cancelledElsewhere ? instances.start(access) : fermata).executions().cancel(execution.id(), ADMIN, "Enough");
        eventually(() -> assertThat(running.get().isCancelled()).isTrue());
        gate.open();

        assertThat(reach(fermata, execution, CANCELLED).state(Note.class).marks())
                .containsExactly("granted", "revoked");
        assertThat(log).isEmpty();
    }

    @Test
    void aTransactionalStepThatIsCancelledMeanwhileIsRolledBack() throws Exception {
        Workflow<Note> booking = define(flow -> undoable(flow, "reserve")
                .transactionalStep("book", (note, step) -> {
                    try (Statement statement = step.connection().createStatement()) {
                        statement.execute("create table " + instances.database.schema() + ".booked ()");
                    }
                    gate.pass();
                    return note;
                })
                .end("done"));
        Fermata fermata = instances.start(instances.builder(booking).lease(ofHours(1)));
        Execution execution = fermata.start(booking, Note.EMPTY);
        gate.awaitArrivals(1);

        fermata.executions().cancel(execution.id());
        gate.open();

        reach(fermata, execution, CANCELLED);
        assertThat(instances.database.column(Boolean.class, "select to_regclass('booked') is null"))
                .containsExactly(true);
        assertThat(log).containsExactly("reserve", "undo reserve");
    }

    @Test
    void anUndoThatKeepsFailingStallsUntilAnOperatorRetriesOrSkipsIt() {
        Workflow<Note> access = define(flow -> undoable(flow, "first")
                .step("grant", note -> note)
                .retry(RetryPolicy.attempts(1))
                .undo(note -> {
                    log.add("refused");
                    throw new NonRetryableException("cannot revoke");
                })
                .sleep("use", ofDays(1))
                .end("done"));
        Fermata fermata = instances.start(access);
        Execution execution = reach(
                fermata,
                fermata.executions()
                        .start(StartRequest.of(access, Note.EMPTY).withInitiator(MANAGER))
                        .value(),
                WAITING);
        fermata.executions().cancel(execution.id(), MANAGER, null);
        assertThat(reach(fermata, execution, STALLED).unwindingTo()).contains(CANCELLED);
        fermata.executions().retry(execution.id());
        reach(fermata, execution, STALLED);

        assertThat(fermata.executions().cancel(execution.id()).isApplied()).isFalse();
        assertThat(fermata.executions().cancel(execution.id(), ADMIN, "Again").isApplied())
                .isFalse();
        assertThatThrownBy(() -> fermata.executions().skipUndo(execution.id(), MANAGER, "I keep it"))
                .isInstanceOf(NotAllowedException.class);
        assertThat(fermata.executions()
                        .skipUndo(execution.id(), ADMIN, "Revoked by hand")
                        .isApplied())
                .isTrue();

        reach(fermata, execution, CANCELLED);
        assertThat(log).containsExactly("first", "refused", "refused", "undo first");
        assertThat(history(fermata, execution.id())).endsWith("undo.skipped", "undo.completed", "execution.cancelled");
    }

    @Test
    void branchesAreUndoneBeforeTheirParentWhetherOrNotTheyHadFinished() {
        Workflow<Note> both = define(flow -> undoable(flow, "parent")
                .parallel(
                        "both",
                        parallel -> parallel.branch("quick", branch -> undoable(branch, "quick"))
                                .branch(
                                        "slow",
                                        branch -> undoable(branch, "slow").sleep("nap", ofDays(1))))
                .end("done"));
        Fermata fermata = instances.start(both);
        Execution execution = fermata.start(both, Note.EMPTY);
        eventually(
                () -> assertThat(instances.database.column(String.class, "select status from execution where branch"))
                        .containsExactlyInAnyOrder("completed", "waiting"));

        fermata.executions().cancel(execution.id());

        reach(fermata, execution, CANCELLED);
        assertThat(log).hasSize(6).endsWith("undo slow", "undo quick", "undo parent");
    }

    @Test
    void aBranchsUndoSeesWhatTheBranchStoredAndLeavesItsParentsStateAlone() {
        Workflow<Note> access = define(flow -> flow.step("open", note -> note.mark("opened"))
                .undo(note -> note.mark("closed"))
                .parallel(
                        "outer",
                        outer -> outer.branch(
                                "a",
                                a -> a.parallel(
                                        "inner",
                                        inner -> inner.branch(
                                                "b",
                                                b -> b.step("grant", note -> note.mark("grant 42"))
                                                        .undo(note -> {
                                                            log.addAll(note.marks());
                                                            return note.mark("revoked");
                                                        })))))
                .sleep("use", ofDays(1))
                .end("done"));
        Fermata fermata = instances.start(access);
        Execution execution = fermata.start(access, Note.EMPTY);
        eventually(() -> assertThat(history(fermata, execution.id())).contains("sleep.started"));

        fermata.executions().cancel(execution.id());

        Execution cancelled = reach(fermata, execution, CANCELLED);
        assertThat(log).containsExactly("opened", "grant 42");
        assertThat(cancelled.state(Note.class).marks()).containsExactly("opened", "closed");
        assertThat(cancelled.node()).isEqualTo("use");
    }

    @Test
    void aParentsUndoWaitsForTheRunningStepOfAChildThatHasNoUndo() throws Exception {
        AtomicReference<StepContext> running = new AtomicReference<>();
        Workflow<Note> child = Workflow.define(
                "child",
                1,
                Note.class,
                flow -> flow.step("grant", (note, step) -> {
                            running.set(step);
                            gate.pass();
                            log.add("grant");
                            return note;
                        })
                        .end("granted"));
        Workflow<Note> parent = define(flow -> undoable(flow, "parent")
                .subWorkflow("sub", child, note -> note, sub -> {})
                .end("done"));
        Fermata fermata = instances.start(parent);
        Execution execution = fermata.start(parent, Note.EMPTY);
        gate.awaitArrivals(1);

        fermata.executions().cancel(execution.id());

        eventually(() -> assertThat(running.get().isCancelled()).isTrue());
        assertThat(fermata.executions().get(running.get().executionId()).unwindingTo())
                .contains(CANCELLED);
        gate.open();
        reach(fermata, execution, CANCELLED);
        assertThat(log).containsExactly("parent", "grant", "undo parent");
    }

    @Test
    void aRepeatedSkipLeavesTheNextUndoAloneThoughThatHasStalledToo() {
        Workflow<Note> access = define(flow ->
                irrevocable(irrevocable(irrevocable(flow, "a"), "b"), "c").fail("no", "No."));
        Fermata fermata = instances.start(access);
        Executions executions = fermata.executions();
        Execution execution = reach(fermata, fermata.start(access, Note.EMPTY), STALLED);
        UUID id = execution.id();
        String keyOfC = execution.stalledUndoKey().orElseThrow();
        assertThatThrownBy(() -> executions.skipUndo(id, ADMIN, " ")).isInstanceOf(InvalidInputException.class);

        assertThat(executions.skipUndo(id, ADMIN, "By hand").isApplied()).isTrue();
        String keyOfB = reach(fermata, execution, STALLED).stalledUndoKey().orElseThrow();
        assertThat(executions.skipUndo(id, ADMIN, "By hand").isApplied()).isFalse();
        assertThat(executions
                        .skipUndo(id, ADMIN, "A colleague's reason", keyOfC)
                        .isApplied())
                .isFalse();
        assertThat(executions.skipUndo(id, ADMIN, "By hand", keyOfB).isApplied())
                .isTrue();
        assertThat(reach(fermata, execution, STALLED).node()).isEqualTo("a");
        assertThat(executions.skipUndo(id, ADMIN, "By hand", keyOfB).isApplied())
                .isFalse();
        assertThat(executions.skipUndo(id, ADMIN, "This one too").isApplied()).isTrue();

        assertThat(reach(fermata, execution, FAILED).stalledUndoKey()).isEmpty();
        assertThat(executions.history(id))
                .filteredOn(event -> event.type().equals(Event.UNDO_SKIPPED))
                .extracting(event ->
                        event.node().orElseThrow() + " by " + event.actor().orElseThrow())
                .containsExactly("c by " + ADMIN.id(), "b by " + ADMIN.id(), "a by " + ADMIN.id());
    }

    @Test
    void noCancellationOfAParentOrItsChildDropsTheChildsStalledUndo() {
        Workflow<Note> child = Workflow.define(
                "child", 1, Note.class, flow -> irrevocable(flow, "grant").fail("no", "No."));
        Workflow<Note> parent = define(flow -> undoable(flow, "parent")
                .subWorkflow("sub", child, note -> note, sub -> {})
                .end("done"));
        Fermata fermata = instances.start(parent);
        Executions executions = fermata.executions();
        Execution execution = fermata.start(parent, Note.EMPTY);
        eventually(() -> assertThat(executions.get(execution.id()).progress().map(Progress::stalled))
                .contains(1));
        UUID childId = instances
                .database
                .column(UUID.class, "select id from execution where stalled")
                .get(0);

        assertThat(executions.cancel(execution.id()).isApplied()).isTrue();
        eventually(() -> assertThat(instances.database.count("select count(*) from notice"))
                .isZero());
        assertThat(executions.cancel(execution.id()).isApplied()).isFalse();
        assertThat(executions.cancel(childId).isApplied()).isFalse();
        assertThat(executions.skipUndo(execution.id(), ADMIN, "Not its own").isApplied())
                .isFalse();

        assertThat(executions.get(childId).stalledUndoKey()).isPresent();
        assertThat(log).containsExactly("parent");
        executions.skipUndo(childId, ADMIN, "By hand");
        reach(fermata, execution, CANCELLED);
        assertThat(log).containsExactly("parent", "undo parent");
    }

    @Test
    void nothingAfterAStepThatOutlastsTheCancellationIsSentOrRecorded() throws Exception {
        ScriptedDestination shipping = new ScriptedDestination();
        Workflow<Note> order = define(flow -> flow.step("charge", note -> {
                    gate.pass();
                    return note;
                })
                .undo(logging("refund"))
                .when("free", note -> false, free -> free.end("free"))
                .send("ship", shipping, note -> "Ship it")
                .end("done"));
        Fermata fermata = instances.start(order);
        Execution execution = fermata.start(order, Note.EMPTY);
        gate.awaitArrivals(1);

        fermata.executions().cancel(execution.id());
        gate.open();

        assertThat(reach(fermata, execution, CANCELLED).node()).isEqualTo("charge");
        assertThat(history(fermata, execution.id()))
                .endsWith("execution.unwinding", "step.completed", "undo.completed", "execution.cancelled");
        assertThat(instances.database.count("select count(*) from outbox")).isZero();
        assertThat(shipping.attempted).isEmpty();
    }

    private Flow<Note> undoable(Flow<Note> flow, String name) {
        return flow.step(name, logging(name)).undo(logging("undo " + name));
    }

    private static Flow<Note> irrevocable(Flow<Note> flow, String name) {
        return flow.step(name, note -> note).undo(note -> {
            throw new NonRetryableException("cannot revoke");
        });
    }

    private SimpleStep<Note> logging(String entry) {
        return note -> {
            log.add(entry);
            return note;
        };
    }

    private static Workflow<Note> define(Route<Note> flow) {
        return Workflow.define("undoable", 1, Note.class, flow);
    }
}
