package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.KeyConflictException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Started;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.TransactionalStep;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TransactionTest {
    @RegisterExtension
    final Instances instances = new Instances();

    @BeforeEach
    void makeLedger() {
        instances.store().migrate();
        instances.database.execute("create table ledger (entry int unique deferrable initially deferred)");
    }

    @Test
    void aTransactionalStepsWritesCommitOnceWithItsProgress() {
        Execution ended = run(COMPLETED, 2, (note, step) -> {
            book(step.connection(), step.attempt());
            if (step.attempt() == 1) {
                throw new IOException("after the write");
            }
            step.connection().close();
            return note.mark("booked");
        });

        assertThat(ledger()).containsExactly(2);
        assertThat(ended.state(Note.class).marks()).containsExactly("booked");
    }

    @Test
    void aTransactionalStepCannotCommitByItself() {
        Execution stalled = run(STALLED, 1, (note, step) -> {
            book(step.connection(), 1);
            step.connection().commit();
            return note;
        });

        assertThat(stalled.error().orElseThrow().message()).contains("must not call commit");
        assertThat(ledger()).isEmpty();
    }

    @Test
    void aStepThatSwallowsAnSqlErrorHasFailed() {
        Execution stalled = run(STALLED, 1, (note, step) -> {
            book(step.connection(), 1);
            assertThatThrownBy(() -> execute(step.connection(), "select 1 / 0")).isInstanceOf(SQLException.class);
            return note.mark("booked");
        });

        assertThat(stalled.state(Note.class).marks()).isEmpty();
        assertThat(ledger()).isEmpty();
    }

    @Test
    void aConstraintThatBreaksAtTheCommitFailsTheStep() {
        Execution stalled = run(STALLED, 1, (note, step) -> {
            book(step.connection(), 1);
            book(step.connection(), 1);
            return note.mark("booked");
        });

        assertThat(stalled.error().orElseThrow().message()).contains("ledger_entry_key");
        assertThat(stalled.state(Note.class).marks()).isEmpty();
    }

    @Test
    void aTimeoutEndsTheStatementThatAStepIsStuckIn() throws Exception {
        execute(instances.transaction(), "lock table ledger");
        Workflow<Note> stuck = Workflow.define(
                "stuck",
                1,
                Note.class,
                flow -> flow.transactionalStep("book", (note, step) -> {
                            book(step.connection(), 1);
                            return note;
                        })
                        .timeout(ofMillis(300))
                        .retry(RetryPolicy.attempts(1))
                        .end("done"));
        Fermata fermata = instances.start(stuck);

        Execution stalled = reach(fermata, fermata.start(stuck, Note.EMPTY), STALLED);

        assertThat(stalled.error().orElseThrow().code()).isEqualTo("step-timeout");
        eventually(() -> assertThat(instances.database.count(
                        "select count(*) from pg_locks where relation = 'ledger'::regclass and not granted"))
                .isZero());
    }

    @Test
    void aStartStandsOrFallsWithTheCallersTransaction() throws Exception {
        Workflow<Note> review = autoRejecting();
        Fermata fermata = instances.start(instances.builder(review).pollInterval(ofHours(1)));
        Connection connection = instances.transaction();
        Tenant joined = fermata.joining(connection);

        Execution undone = joined.start(review, "K", Note.EMPTY);
        assertThat(joined.executions().find(undone.id())).isPresent();
        assertThat(fermata.executions().find(undone.id())).isEmpty();
        connection.rollback();
        Execution kept = joined.start(review, "K", Note.EMPTY.mark("other input"));
        assertThatThrownBy(() -> joined.start(review, "K", Note.EMPTY)).isInstanceOf(KeyConflictException.class);
        book(connection, 1);
        connection.commit();

        assertThat(fermata.executions().find(undone.id())).isEmpty();
        reach(fermata, kept, SUSPENDED);
        assertThat(ledger()).containsExactly(1);
    }

    @Test
    void aDecisionFallsWithTheCallersTransaction() throws Exception {
        Fermata fermata = instances.start();
        UUID id = fermata.approvals()
                .request(request(TIMEOUT))
                .value()
                .suspension()
                .id();
        Connection connection = instances.transaction();

        fermata.joining(connection).suspensions().approve(id, MANAGER);
        CompletableFuture<ActionResult> rival =
                instances.inBackground(() -> fermata.suspensions().reject(id, MANAGER));
        assertThat(fermata.approvals().request(request(TIMEOUT)).isNew())
                .as("other work goes on")
                .isTrue();
        connection.rollback();

        assertThat(rival.join().status()).isEqualTo(ActionResult.Status.ACCEPTED);
        assertThat(fermata.suspensions().get(id).status()).isEqualTo(SuspensionStatus.REJECTED);
    }

    @Test
    void aKeyThatAnOpenTransactionHoldsDelaysOnlyItsOwnRival() throws Exception {
        Fermata fermata = instances.start();
        Connection connection = instances.transaction();
        ApprovalRequest keyed = request(TIMEOUT).withKey("K");
        UUID first =
                fermata.joining(connection).approvals().request(keyed).value().id();
        CompletableFuture<Started<Approval>> rival =
                instances.inBackground(() -> fermata.approvals().request(keyed));
        instances.database.awaitBlockedBy(connection);

        assertThat(fermata.approvals()
                        .request(request(TIMEOUT).withKey("other"))
                        .isNew())
                .isTrue();
        connection.commit();

        assertThat(rival.join().value().id()).isEqualTo(first);
    }

    @Test
    void aConnectionThatCannotBeJoinedIsRefused() throws Exception {
        Fermata fermata = instances.start();
        Connection serializable = instances.transaction();
        serializable.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);

        assertThatThrownBy(() -> fermata.joining(instances.closeLater(instances.database.connect())))
                .hasMessageContaining("setAutoCommit(false)");
        assertThatThrownBy(() -> fermata.joining(serializable)).hasMessageContaining("READ COMMITTED");
    }

    private Execution run(ExecutionStatus expected, int attempts, TransactionalStep<Note> step) {
        RetryPolicy retry = RetryPolicy.attempts(attempts).withBackoff(ofMillis(1), ofMillis(1));
        Workflow<Note> booking = Workflow.define(
                "booking",
                1,
                Note.class,
                flow -> flow.transactionalStep("book", step).retry(retry).end("done"));
        Fermata fermata = instances.start(booking);
        return reach(fermata, fermata.start(booking, Note.EMPTY), expected);
    }

    private void book(Connection connection, int entry) throws SQLException {
        execute(connection, "insert into " + instances.database.schema() + ".ledger values (" + entry + ")");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private List<Integer> ledger() {
        return instances.database.column(Integer.class, "select entry from ledger");
    }
}
