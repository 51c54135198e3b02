package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.RUNNING;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeaseTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final Gate gate = new Gate();
    private final List<StepContext> attempts = new CopyOnWriteArrayList<>();

    @AfterEach
    void letStepsEnd() {
        gate.open();
    }

    @Test
    void aClosingInstanceClaimsNothingNewAndRenewsItsLeaseUntilTheStepEnds() throws Exception {
        Workflow<Note> slow = once(this::held);
        Fermata closing =
                instances.start(instances.builder(slow).lease(ofSeconds(2)).shutdownGrace(AWAIT_TIMEOUT));
        Fermata front = instances.start();
        Execution running = closing.start(slow, Note.EMPTY);
        gate.awaitArrivals(1);
        Instant firstLeaseEnd = leaseEnd(running);

        CompletableFuture<Void> closed = CompletableFuture.runAsync(closing::close, task -> new Thread(task).start());
        eventually(() -> assertThat(closing.health().problems()).containsKey("shutdown"));
        eventually(() -> assertThat(leaseEnd(running)).isAfter(firstLeaseEnd));
        Execution later = front.start(slow, Note.EMPTY);
        eventually(() -> assertThat(instances.database.now()).isAfter(firstLeaseEnd));
        assertThat(leaseEnd(running)).isAfter(firstLeaseEnd.plusSeconds(1));
        gate.open();
        closed.join();

        assertThat(front.executions().get(running.id()).status()).isEqualTo(COMPLETED);
        assertThat(front.executions().get(later.id()).status()).isEqualTo(RUNNING);
        assertThat(attempts).hasSize(1);
    }

    @Test
    void aTokenIsDoneWithOnlyOnceAllOfItsWorkHasBeenHandedBack() throws Exception {
        Workflow<Note> idle = once((note, step) -> note);
        Fermata front = instances.start(instances.builder(idle).workers(0));
        front.start(idle, Note.EMPTY);
        front.start(idle, Note.EMPTY);
        WorkStore work = instances
                .closeLater(((StorageFactory) instances.store()).open(AWAIT_TIMEOUT))
                .work();
        UUID token = UUID.randomUUID();
        assertThat(work.release(Set.of(token)))
                .as("before its claim has committed")
                .isEmpty();

        work.claim(new WorkStore.Quota(2, Map.of(Definition.of(idle).id(), 2)), token, ofHours(1), false);
        Connection blocking = instances.transaction();
        try (Statement lock = blocking.createStatement()) {
            lock.execute("select from work limit 1 for update");
        }
        assertThat(work.release(Set.of(token))).as("while some is locked").isEmpty();
        blocking.rollback();

        assertThat(work.release(Set.of(token))).containsExactly(token);
        assertThat(instances.database.count("select count(*) from work where token is null and attempts = 0"))
                .isEqualTo(2);
    }

    @Test
    void aWorkerGoesOnWhileTwoOfItsReportsWaitAndThenStops() throws Exception {
        try (Connection blocking = instances.database.connect()) {
            blocking.setAutoCommit(false);
            Workflow<Note> locked = once((note, step) -> {
                try (PreparedStatement lock =
                        blocking.prepareStatement("select from execution where id = ? for update")) {
                    lock.setObject(1, step.executionId());
                    lock.execute();
                }
                attempts.add(step);
                return note;
            });
            Fermata fermata =
                    instances.start(instances.builder(locked).workers(1).lease(ofSeconds(2)));
            List<Execution> started = Stream.generate(() -> fermata.start(locked, Note.EMPTY))
                    .limit(5)
                    .toList();

            eventually(() -> assertThat(attempts).hasSize(3));
            Instant leaseEnd = leaseEnd(started.get(2));
            eventually(() -> assertThat(leaseEnd(started.get(2))).isAfter(leaseEnd));
            assertThat(attempts).hasSize(3);

            blocking.setAutoCommit(true);
            started.forEach(execution -> Instances.reach(fermata, execution, COMPLETED));
            assertThat(attempts).hasSize(5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStepThatOutlastsTheGraceIsHandedBackWithItsLastAttemptUnused(boolean stopsWhenInterrupted) throws Exception {
        Workflow<Note> stuck = once((note, step) -> {
            if (stopsWhenInterrupted) {
                gate.pass();
            }
            gate.passIgnoringInterrupts();
            return note;
        });
        Fermata closing = instances.start(instances.builder(stuck).lease(ofHours(1)));
        Execution execution = closing.start(stuck, Note.EMPTY);
        gate.awaitArrivals(1);

        closing.close();
        gate.open();

        Fermata successor = instances.start(once((note, step) -> note.mark("attempt " + step.attempt())));
        assertThat(reach(successor, execution, COMPLETED).state(Note.class).marks())
                .containsExactly("attempt 1");
        assertThat(history(successor, execution.id())).doesNotContain("step.failed");
    }

    @Test
    void everyWriteOfAFrozenOwnerIsRefusedAndBothAttemptsShareAKey() throws Exception {
        instances.store().migrate();
        instances.database.execute("create table ledger (node text)");
        Fermata frozen = instances.start(instances
                .builder(booking("frozen", true))
                .lease(ofHours(1))
                .workers(1)
                .shutdownGrace(AWAIT_TIMEOUT));
        Execution execution = frozen.start(booking("frozen", true), Note.EMPTY);
        gate.awaitArrivals(1);

        // The clock may move on after the takeover, which must not expire the new lease too.
        Fermata replacement =
                instances.start(instances.builder(booking("replacement", false)).lease(ofDays(20)));
        eventually(() -> {
            instances.database.advanceClock(ofHours(2));
            assertThat(attempts).hasSize(2);
        });
        reach(replacement, execution, COMPLETED);
        gate.open();
        frozen.close();

        assertThat(instances.database.column(String.class, "select node from ledger"))
                .containsExactly("replacement");
        assertThat(replacement
                        .executions()
                        .get(execution.id())
                        .state(Note.class)
                        .marks())
                .containsExactly("replacement");
        assertThat(history(replacement, execution.id()))
                .containsExactly("execution.started", "step.completed", "execution.completed");
        assertThat(attempts).extracting(StepContext::attempt).containsExactly(1, 2);
        assertThat(attempts.get(0).idempotencyKey()).isEqualTo(attempts.get(1).idempotencyKey());
    }

    @Test
    void aStepWhoseAttemptsAllDiedWithTheirInstancesStalls() {
        Workflow<Note> deadly = once(this::held);
        Execution execution =
                instances.start(instances.builder(deadly).workers(0)).start(deadly, Note.EMPTY);
        instances.database.execute("update work set attempts = 1, token = gen_random_uuid()");

        Execution stalled = reach(instances.start(deadly), execution, STALLED);

        assertThat(stalled.error().orElseThrow().code()).isEqualTo("step-lost");
        assertThat(attempts).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongStepSeesThatItWasCancelledAndItsExecutionEndsAfterIt(boolean byAnotherInstance) throws Exception {
        Workflow<Note> slow = once(this::held);
        Fermata worker = instances.start(instances.builder(slow).shutdownGrace(AWAIT_TIMEOUT));
        Fermata front = instances.start();
        Execution execution = worker.start(slow, Note.EMPTY);
        gate.awaitArrivals(1);
        assertThat(attempts.get(0).isCancelled()).isFalse();

        (byAnotherInstance ? front : worker).executions().cancel(execution.id());

        eventually(() -> assertThat(attempts.get(0).isCancelled()).isTrue());
        gate.open();
        worker.close();
        assertThat(reach(front, execution, CANCELLED).state(Note.class).marks()).containsExactly("ran");
    }

    @Test
    void aWorkflowAtItsConcurrencyLimitLeavesWorkersForOthers() throws Exception {
        Workflow<Note> bulk = once(this::held).withConcurrency(2);
        Workflow<Note> urgent = Workflow.define(
                "urgent", 1, Note.class, flow -> flow.step("go", note -> note).end("done"));
        Fermata fermata = instances.start(instances.builder(bulk, urgent).workers(3));
        List<Execution> backlog =
                Stream.generate(() -> fermata.start(bulk, Note.EMPTY)).limit(8).toList();
        gate.awaitArrivals(2);

        reach(fermata, fermata.start(urgent, Note.EMPTY), COMPLETED);

        assertThat(attempts).hasSize(2);
        gate.open();
        backlog.forEach(execution -> reach(fermata, execution, COMPLETED));
    }

    private Note held(Note note, StepContext step) throws InterruptedException {
        attempts.add(step);
        gate.pass();
        return note.mark("ran");
    }

    private static Workflow<Note> once(Step<Note> step) {
        return Workflow.define(
                "once",
                1,
                Note.class,
                flow -> flow.step("work", step).retry(RetryPolicy.attempts(1)).end("done"));
    }

    private Workflow<Note> booking(String node, boolean freezes) {
        return Workflow.define(
                "booking",
                1,
                Note.class,
                flow -> flow.transactionalStep("book", (note, step) -> {
                            attempts.add(step);
                            try (Statement insert = step.connection().createStatement()) {
                                insert.execute("insert into " + instances.database.schema() + ".ledger values ('" + node
                                        + "')");
                            }
                            if (freezes) {
                                gate.pass();
                            }
                            return note.mark(node);
                        })
                        .end("booked"));
    }

    private Instant leaseEnd(Execution execution) {
        return instances
                .database
                .column(Instant.class, "select due_at from work where execution_id = ?", execution.id())
                .get(0);
    }
}
