package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.RUNNING;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClusterTest {
    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void approvalsThatFallDueWhileTheyAreAnsweredEachHaveOneOutcome() throws Exception {
        Workflow<Note> review = autoRejecting();
        List<Fermata> both = Stream.generate(() -> instances.start(instances
                        .builder(review)
                        .sweep(SweepSettings.every(ofMillis(10)).withBatchSize(10))))
                .limit(2)
                .toList();
        Fermata one = both.get(0);
        List<Execution> executions = IntStream.range(0, 200)
                .mapToObj(i -> both.get(i % 2).start(review, Note.EMPTY))
                .toList();
        List<UUID> suspensions = executions.stream()
                .map(execution -> suspensionOf(one, execution).id())
                .toList();

        AtomicInteger answers = new AtomicInteger();
        ExecutorService approvers = Executors.newFixedThreadPool(8);
        List<Future<ActionResult>> results = approvers.invokeAll(IntStream.range(0, 200)
                .<Callable<ActionResult>>mapToObj(i -> () -> {
                    if (answers.incrementAndGet() == 60) {
                        instances.database.advanceClock(TIMEOUT);
                    }
                    return both.get(i % 2).suspensions().approve(suspensions.get(i), MANAGER);
                })
                .toList());
        approvers.shutdown();

        List<ActionResult.Status> statuses = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            ActionResult told = results.get(i).get();
            assertThat(told.suspension().status())
                    .isEqualTo(told.isAccepted() ? SuspensionStatus.APPROVED : SuspensionStatus.EXPIRED);
            statuses.add(told.status());
            assertThat(reach(one, executions.get(i), COMPLETED)
                            .state(Note.class)
                            .marks())
                    .containsExactly("before", told.isAccepted() ? "after" : "told");
        }
        assertThat(statuses).containsOnly(ActionResult.Status.ACCEPTED, ActionResult.Status.TOO_LATE);
        assertThat(instances.database.column(Long.class, "select count(*) from history group by execution_id"))
                .hasSize(200)
                .containsOnly(6L);
        assertThat(instances.database.count("select count(*) from suspension where status = 'pending'"))
                .isZero();
        assertThat(instances.database.count("select count(*) from work")).isZero();
    }

    @Test
    void notificationsAloneCarryWorkStatusAndEventsBetweenInstancesAlsoAfterTheirConnectionsAreDropped() {
        Workflow<Note> review = autoRejecting();
        List<Event> heard = new CopyOnWriteArrayList<>();
        String name = instances.database.schema();
        PostgresStore named = instances.store(instances.database.jdbcUrl() + "&ApplicationName=" + name);
        instances.start(instances.builder(named).register(review).pollInterval(ofHours(1)));
        Fermata front = instances.start(instances
                .builder(named)
                .pollInterval(ofHours(1))
                .lease(ofHours(4))
                .subscribe("ends", heard::add, Event.EXECUTION_COMPLETED));
        Runnable roundTrip = () -> front.suspensions()
                .approve(suspensionOf(front, front.start(review, Note.EMPTY)).id(), MANAGER);

        roundTrip.run();
        eventually(() -> assertThat(heard).hasSize(1));

        // A connection that listens last ran either that or its probe.
        assertThat(instances.database.count("""
                        select count(pg_terminate_backend(pid, 10000)) from pg_stat_activity
                        where application_name = ? and query in ('listen fermata', 'select 1')""", name)).isGreaterThanOrEqualTo(2);
        roundTrip.run();
        eventually(() -> assertThat(heard).hasSize(2));
        eventually(() -> assertThat(front.health().problems()).isEmpty());
    }

    @Test
    void pollingAloneCarriesWorkBetweenInstances() {
        Workflow<Note> review = autoRejecting();
        instances.start(
                instances.builder(instances.store().withoutListenNotify()).register(review));
        Fermata front = instances.start(instances.builder(instances.store().withoutListenNotify()));

        Execution execution = front.start(review, Note.EMPTY);
        front.suspensions().approve(suspensionOf(front, execution).id(), MANAGER);

        assertThat(reach(front, execution, COMPLETED).outcome()).contains("approved");
    }

    @Test
    void anOldInstanceLeavesNewWorkWaitingForAnInstanceThatKnowsIt() {
        Workflow<Note> old = Workflow.define(
                "refund",
                1,
                Note.class,
                flow -> flow.step("pay", note -> note.mark("v1")).end("paid"));
        Workflow<Note> next = Workflow.define(
                "refund",
                2,
                Note.class,
                flow -> flow.step("repay", note -> note.mark("v2")).end("paid"));
        Fermata oldInstance = instances.start(old);
        Execution waiting;
        try (Fermata rolledBack = instances.start(instances.builder(old, next).workers(0))) {
            waiting = rolledBack.start(next, Note.EMPTY);
        }

        // The old instance's claim for this later execution has looked past the earlier one.
        Execution later = instances.start(instances.builder().workers(0)).start(old, Note.EMPTY);
        reach(oldInstance, later, COMPLETED);

        assertThat(oldInstance.executions().get(waiting.id()).status()).isEqualTo(RUNNING);
        assertThat(instances.database.column(Integer.class, "select attempts from work"))
                .containsExactly(0);
        assertThat(reach(instances.start(next), waiting, COMPLETED)
                        .state(Note.class)
                        .marks())
                .containsExactly("v2");
    }

    @Test
    void aVersionCannotChangeItsShapeButMayChangeItsCode() {
        instances.start(Workflow.define(
                "w", 1, Note.class, flow -> flow.step("a", note -> note).end("done")));

        instances.start(Workflow.define(
                "w",
                1,
                Note.class,
                flow -> flow.step("a", note -> note.mark("new"))
                        .retry(RetryPolicy.attempts(2))
                        .end("done")));

        assertThatThrownBy(() -> instances.start(Workflow.define(
                        "w", 1, Note.class, flow -> flow.step("b", note -> note).end("done"))))
                .isInstanceOf(InvalidWorkflowException.class)
                .hasMessageContainingAll("w v1", "differs at \"a\", \"b\"", "new version");
    }
}
