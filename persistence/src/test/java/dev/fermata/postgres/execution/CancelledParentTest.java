package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.SignalResult;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.Workflow;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a grandchild does between its grandparent's cancellation and the notice of it, which these tests hold back. */
class CancelledParentTest {
    private static final Signal<String> GO = Signal.of("go", String.class);

    @RegisterExtension
    final Instances instances = new Instances();

    private final AtomicBoolean paid = new AtomicBoolean();
    private final Gate gate = new Gate();
    private Fermata fermata;
    private Execution top;

    @Test
    void aDecisionIsRefused() {
        start(CancelledParentTest::review);
        UUID suspension = awaitSuspension();
        cancelTop();

        assertThat(fermata.suspensions().approve(suspension, MANAGER).status())
                .isEqualTo(ActionResult.Status.ALREADY_CLOSED);
        assertAllCancelledUnpaid();
    }

    @Test
    void aTimeoutApprovesNothing() {
        start(CancelledParentTest::review);
        awaitSuspension();
        cancelTop();

        instances.database.advanceClock(TIMEOUT);

        assertThat(fermata.sweep().expired()).isZero();
        assertAllCancelledUnpaid();
    }

    @Test
    void aSignalIsRefused() {
        start(flow -> flow.awaitSignal("wait", GO, wait -> wait.within(TIMEOUT).onTimeoutFail()));
        awaitSuspension();
        cancelTop();

        assertThat(fermata.executions()
                        .signal(leaf(), SignalRequest.of(GO, "now"))
                        .status())
                .isEqualTo(SignalResult.Status.ENDED);
        assertAllCancelledUnpaid();
    }

    @Test
    void aRunningStepIsTheLast() throws Exception {
        start(flow -> flow.step("check", note -> {
            gate.pass();
            return note;
        }));
        gate.awaitArrivals(1);
        cancelTop();

        gate.open();

        assertAllCancelledUnpaid();
    }

    @Test
    void aRunningTransactionalStepIsRolledBack() throws Exception {
        start(flow -> flow.transactionalStep("book", (note, step) -> {
            try (Statement statement = step.connection().createStatement()) {
                statement.execute("create table " + instances.database.schema() + ".booked ()");
            }
            gate.pass();
            return note;
        }));
        gate.awaitArrivals(1);
        cancelTop();

        gate.open();

        assertAllCancelledUnpaid();
        assertThat(instances.database.column(Boolean.class, "select to_regclass('booked') is null"))
                .containsExactly(true);
    }

    private static Flow<Note> review(Flow<Note> flow) {
        return flow.approval(
                "review",
                review -> review.ask(user("manager"), TIMEOUT)
                        .onTimeoutApprove()
                        .ifRejected(rejected -> rejected.end("no")));
    }

    private void start(Function<Flow<Note>, Flow<Note>> beforePaying) {
        Workflow<Note> leaf = Workflow.define(
                "leaf",
                1,
                Note.class,
                flow -> beforePaying
                        .apply(flow)
                        .step("pay", note -> {
                            paid.set(true);
                            return note;
                        })
                        .end("paid"));
        Workflow<Note> workflow = Workflow.define(
                "top",
                1,
                Note.class,
                flow -> flow.parallel(
                                "fork",
                                fork -> fork.branch(
                                        "only", only -> only.subWorkflow("sub", leaf, note -> note, sub -> {})))
                        .end("done"));
        fermata = instances.start(workflow);
        instances.database.execute("alter table notice alter due_at set default clock() + interval '1 day'");
        top = fermata.start(workflow, Note.EMPTY);
    }

    private UUID awaitSuspension() {
        eventually(() -> assertThat(instances.database.count("select count(*) from suspension"))
                .isOne());
        return instances
                .database
                .column(UUID.class, "select id from suspension")
                .get(0);
    }

    private UUID leaf() {
        return instances
                .database
                .column(UUID.class, "select id from execution where workflow = 'leaf'")
                .get(0);
    }

    private void cancelTop() {
        assertThat(fermata.executions().cancel(top.id()).isApplied()).isTrue();
    }

    private void assertAllCancelledUnpaid() {
        eventually(() -> assertThat(history(fermata, leaf())).endsWith("execution.cancelled"));
        instances.database.execute("alter table notice alter due_at set default clock()");
        instances.database.advanceClock(ofDays(1));
        reach(fermata, top, CANCELLED);
        assertThat(paid).isFalse();
    }
}
