package dev.fermata.postgres.workflow;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.execution.ExecutionStatus.WAITING;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Progress;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.version.Move;
import dev.fermata.version.MoveReport;
import dev.fermata.version.MoveResult;
import dev.fermata.version.Obstacle;
import dev.fermata.version.WorkflowVersion;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MoveTest {
    record Euros(int euros) {}

    record Cents(long cents, String note) {
        Cents noted(String text) {
            return new Cents(cents, text);
        }
    }

    private static final Signal<String> PAID = Signal.of("paid", String.class);

    @RegisterExtension
    final Instances instances = new Instances();

    private final List<String> charges = new CopyOnWriteArrayList<>();
    private final List<String> refunds = new CopyOnWriteArrayList<>();
    private final List<MoveResult> results = new ArrayList<>();

    private final Workflow<Euros> v1 = Workflow.define(
            "order",
            1,
            Euros.class,
            flow -> flow.step("charge", (order, step) -> {
                        charges.add(step.idempotencyKey());
                        return order;
                    })
                    .undo(order -> order)
                    .when("is-free", order -> order.euros() == 0, free -> free.sleep("rest", ofDays(1)))
                    .approval(
                            "review",
                            review -> review.ask(user("manager"), TIMEOUT)
                                    .escalateTo(group("finance"), TIMEOUT)
                                    .onTimeout(late -> late.end("lapsed"))
                                    .ifRejected(no -> no.end("rejected")))
                    .awaitSignal("payment", PAID, wait -> wait.within(TIMEOUT).onTimeoutFail())
                    .end("old"));

    private final Workflow<Cents> v2 = Workflow.define(
            "order",
            2,
            Cents.class,
            flow -> flow.step("debit", order -> order)
                    .undo((order, undo) -> {
                        refunds.add(undo.undoneKey().orElseThrow());
                        return order;
                    })
                    .approval(
                            "sign-off",
                            review -> review.ask(user("director"), ofDays(9))
                                    .onTimeout(late -> late.step("chase", order -> order.noted("chased"))
                                            .end("ignored"))
                                    .record((order, decision) ->
                                            order.noted(decision.actor().orElseThrow()))
                                    .ifRejected(no -> no.end("declined")))
                    .awaitSignal(
                            "payment",
                            PAID,
                            wait -> wait.record(Cents::noted).within(TIMEOUT).onTimeoutFail())
                    .approval(
                            "audit",
                            audit -> audit.ask(user("auditor"), TIMEOUT)
                                    .onTimeoutFail()
                                    .ifRejected(no -> no.end("declined")))
                    .end("new"));

    private final Move move = moveWith(MoveTest::toCents);
    private final Fermata fermata = instances.start(v1, v2);

    @Test
    void aMovedExecutionKeepsItsSuspensionAndGoesOnInTheNewVersion() {
        Execution order = suspended(12);
        Suspension before = suspensionOf(fermata, order);

        assertThat(run(move).moved()).isOne();

        Suspension after = suspensionOf(fermata, order);
        assertThat(after)
                .extracting(Suspension::id, Suspension::node, Suspension::ask, Suspension::expiresAt)
                .containsExactly(before.id(), "sign-off", before.ask(), before.expiresAt());
        assertThat(now(order)).extracting(Execution::version, Execution::node).containsExactly(2, "sign-off");
        assertThat(fermata.executions().history(order.id()))
                .last()
                .extracting(Event::type, event -> event.data().toString())
                .containsExactly("execution.moved", "{\"fromVersion\":1,\"toVersion\":2,\"fromNode\":\"review\"}");
        assertThat(fermata.workflows().find("order", 1).orElseThrow().liveExecutions())
                .isZero();
        assertThat(run(move).moved()).isZero();

        fermata.close();
        Fermata onlyNew = instances.start(v2);
        onlyNew.suspensions().reject(before.id(), MANAGER);
        Execution ended = reach(onlyNew, order, COMPLETED);
        assertThat(ended.outcome()).hasValue("declined");
        assertThat(ended.state(Cents.class)).isEqualTo(new Cents(1200, "manager"));
    }

    @Test
    void theLevelsStillToComeLeadIntoTheNewVersion() {
        Execution order = suspended(12);
        run(move);

        expire();
        assertThat(suspensionOf(fermata, order).ask()).hasValue(group("finance"));
        expire();

        assertThat(reach(fermata, order, COMPLETED).outcome()).hasValue("ignored");
    }

    @Test
    void aWaitForASignalMoves() {
        Execution order = suspended(12);
        fermata.suspensions().approve(order.suspensionId().orElseThrow(), MANAGER);
        assertThat(suspensionOf(fermata, order).signal()).hasValue("paid");
        assertThat(run(move.withNode("payment", "audit")).stayed(Obstacle.NO_MATCHING_WAIT))
                .isOne();

        run(move);
        fermata.executions().signal(order.id(), SignalRequest.of(PAID, "tx-1"));

        assertThat(suspensionOf(fermata, order).node()).isEqualTo("audit");
        assertThat(now(order).state(Cents.class).note()).isEqualTo("tx-1");
    }

    @Test
    void aRenamedStepIsUndoneWithTheKeyThatItRanWith() {
        Execution order = suspended(12);
        run(move);

        fermata.executions().cancel(order.id());

        reach(fermata, order, CANCELLED);
        assertThat(refunds).hasSize(1).isEqualTo(charges);
    }

    @Test
    void aDryRunSaysWhatTheMoveThenDoesAndChangesNothing() {
        Execution sound = suspended(12);
        Execution refused = suspended(13);
        Execution unreadable = suspended(14);
        Execution damaged = suspended(15);
        Execution sleeping = reach(fermata, fermata.start(v1, new Euros(0)), WAITING);
        Tenant other = fermata.tenant("other");
        Execution foreign = reach(other, other.start(v1, new Euros(12)), SUSPENDED);
        instances.database.execute("update execution set state = '{\"euros\":\"many\"}' where id = ?", unreadable.id());
        instances.database.execute("update suspension set policy = '[]' where execution_id = ?", damaged.id());
        Move picky = moveWith(order -> toCents(new Euros(100 / (order.euros() - 13))));
        Map<UUID, Optional<Obstacle>> expected = Map.of(
                sound.id(), Optional.empty(),
                refused.id(), Optional.of(Obstacle.INVALID_STATE),
                unreadable.id(), Optional.of(Obstacle.INVALID_STATE),
                damaged.id(), Optional.of(Obstacle.FAILED),
                sleeping.id(), Optional.of(Obstacle.NOT_SUSPENDED));

        MoveReport rehearsal = fermata.workflows().dryRun(picky, results::add);

        assertThat(obstacles()).isEqualTo(expected);
        assertThat(List.of(rehearsal.moved(), rehearsal.stayed())).containsExactly(1L, 4L);
        assertThat(results)
                .map(MoveResult::detail)
                .anyMatch(detail -> detail.contains("\"euros\" must be a whole number"));
        assertThat(instances.database.count("select count(*) from execution where version = 2"))
                .isZero();

        run(picky);

        assertThat(obstacles()).isEqualTo(expected);
        assertThat(instances.database.column(UUID.class, "select id from execution where version = 2"))
                .containsExactly(sound.id());
        assertThat(other.executions().get(foreign.id()).version()).isOne();
    }

    @Test
    void whatTheNewVersionLacksIsNamed() {
        suspended(12);
        Move bare = Move.of(v1, v2, MoveTest::toCents);

        assertStays(bare, Obstacle.NO_MATCHING_WAIT, "\"review\" is not an approval");
        assertStays(bare.withNode("review", "payment"), Obstacle.NO_MATCHING_WAIT, "\"payment\" is not an approval");
        assertStays(bare.withNode("review", "audit"), Obstacle.NO_MATCHING_WAIT, "timed-out path");
        assertStays(bare.withNode("review", "sign-off"), Obstacle.NO_MATCHING_UNDO, "\"charge\"");
        assertStays(moveWith(order -> null), Obstacle.INVALID_STATE, "null");
        assertStays(moveWith(order -> new Cents(1, "x".repeat(1 << 20))), Obstacle.INVALID_STATE, "The new state");
    }

    @Test
    void neitherAChildNorAWayIntoABranchMoves() {
        Workflow<Euros> v3 = forked(3);
        Workflow<Euros> v4 = forked(4);
        Fermata instance = instances.start(v3, v4);
        Execution parent = instance.start(v3, new Euros(1));
        eventually(() ->
                assertThat(now(parent).progress().map(Progress::suspended)).hasValue(1));
        suspended(12);

        run(Move.of(v3, v4, order -> order));

        assertThat(obstacles().values())
                .map(Optional::orElseThrow)
                .containsExactlyInAnyOrder(Obstacle.CHILD, Obstacle.NOT_SUSPENDED);
        assertStays(Move.of(v1, v3, order -> order), Obstacle.NO_MATCHING_WAIT, "outside any parallel branch");
    }

    @Test
    void anExecutionThatMayHaveToUndoABranchsStepStays() {
        Route<Euros> granting = flow -> flow.parallel(
                        "both",
                        both -> both.branch(
                                "one", one -> one.step("grant", order -> order).undo(order -> order)))
                .approval(
                        "review",
                        review -> review.ask(user("manager"), TIMEOUT)
                                .onTimeoutFail()
                                .ifRejected(no -> no.end("rejected")))
                .end("done");
        Workflow<Euros> v3 = Workflow.define("order", 3, Euros.class, granting);
        Workflow<Euros> v4 = Workflow.define("order", 4, Euros.class, granting);
        Fermata instance = instances.start(v3, v4);
        reach(instance, instance.start(v3, new Euros(1)), SUSPENDED);

        assertStays(Move.of(v3, v4, order -> order), Obstacle.BRANCH_UNDO, "parallel branch");
    }

    @Test
    void aWrongMoveIsRefusedAsAWhole() {
        assertThatThrownBy(() -> run(move.withNode("paymnt", "payment")))
                .hasMessageContainingAll("order v1", "Did you mean \"payment\"?");
        assertThatThrownBy(() -> run(move.withNode("payment", "audt")))
                .hasMessageContainingAll("order v2", "Did you mean \"audit\"?");
        assertThatThrownBy(() -> move.withNode("review", "audit")).hasMessageContaining("twice");
        assertThatThrownBy(() -> Move.of(v2, v1, order -> new Euros(0))).hasMessageContaining("newer");
        assertThatThrownBy(() -> Move.of(v1, Reviews.escalating(), order -> Note.EMPTY))
                .hasMessageContaining("another workflow");
        assertThatThrownBy(() -> run(Move.of(v1, forked(3), order -> order))).hasMessageContaining("not registered");
        assertThatThrownBy(() -> run(Move.of(0, Euros.class, v2, MoveTest::toCents)))
                .hasMessageContaining("order v0");
        assertThatThrownBy(() ->
                        fermata.joining(instances.transaction()).workflows().move(move, results::add))
                .isInstanceOf(IllegalStateException.class);
    }

    /** The state function runs between the move's read and its lock, which is where a rival has to get in. */
    @ParameterizedTest
    @ValueSource(strings = {"decision", "expiry", "deadline", "cancellation"})
    void aMoveLosesToWhatComesBetweenItsReadAndItsCommit(String rival) {
        Execution order = suspended(12);

        MoveReport report = run(moveWith(state -> {
            switch (rival) {
                case "decision" ->
                    fermata.suspensions().reject(order.suspensionId().orElseThrow(), MANAGER);
                case "expiry" -> expire();
                case "deadline" -> instances.database.advanceClock(TIMEOUT);
                default ->
                    reach(fermata, fermata.executions().cancel(order.id()).execution(), CANCELLED);
            }
            return toCents(state);
        }));

        assertThat(report.stayed(Obstacle.OVERTAKEN)).isOne();
        assertThat(now(order))
                .extracting(Execution::version, it -> it.state(Euros.class))
                .containsExactly(1, new Euros(12));
        assertThat(history(fermata, order.id())).doesNotContain("execution.moved");
    }

    @Test
    void ofTwoMovesOneConvertsTheState() {
        Execution order = suspended(12);

        MoveReport slower = run(moveWith(state -> {
            run(move);
            return new Cents(0, "slower");
        }));

        assertThat(slower.stayed(Obstacle.OVERTAKEN)).isOne();
        assertThat(now(order).state(Cents.class).cents()).isEqualTo(1200);
    }

    @Test
    void anOverdueExecutionTimesOutFirst() {
        suspended(12);
        instances.database.advanceClock(TIMEOUT);

        assertStays(move, Obstacle.OVERDUE, "deadline");
    }

    @Test
    void aLockedOrARefusedExecutionHoldsUpNoOther() throws SQLException {
        Execution locked = suspended(1);
        Execution refused = suspended(2);
        Execution free = suspended(3);
        instances.database.execute("alter table execution add check (version = 1 or id <> '" + refused.id() + "')");
        Connection open = instances.transaction();
        fermata.joining(open).executions().cancel(locked.id());

        run(move);
        open.rollback();

        assertThat(obstacles())
                .containsOnly(
                        entry(locked.id(), Optional.of(Obstacle.BUSY)),
                        entry(refused.id(), Optional.of(Obstacle.FAILED)),
                        entry(free.id(), Optional.empty()));
        assertThat(run(move).moved()).isOne();
    }

    @Test
    void manyMoveAPageAtATimeOnAnInstanceThatHoldsNeitherVersion() {
        IntStream.rangeClosed(1, 450).parallel().forEach(euros -> fermata.start(v1, new Euros(euros)));
        eventually(() -> assertThat(instances.database.count("select count(*) from suspension"))
                .isEqualTo(450));
        List<Integer> reportedAtEachRead = new ArrayList<>();
        Move most = move.withFilter(order -> {
            reportedAtEachRead.add(results.size());
            return order.state(Euros.class).euros() > 10;
        });

        MoveReport report = instances.start().workflows().move(most, results::add);

        assertThat(List.of(report.moved(), report.stayed())).containsExactly(440L, 0L);
        assertThat(Set.copyOf(reportedAtEachRead)).as("pages").hasSize(3);
        assertThat(fermata.workflows().list(PageRequest.first()).items())
                .map(WorkflowVersion::liveExecutions)
                .containsExactly(10L, 440L);
    }

    private static Cents toCents(Euros order) {
        return new Cents(order.euros() * 100L, "");
    }

    private static Workflow<Euros> forked(int version) {
        return Workflow.define(
                "order",
                version,
                Euros.class,
                flow -> flow.parallel(
                                "both",
                                both -> both.branch(
                                        "one",
                                        one -> one.approval(
                                                "review",
                                                review -> review.ask(user("manager"), TIMEOUT)
                                                        .onTimeout(late -> late.end("lapsed"))
                                                        .ifRejected(no -> no.end("rejected")))))
                        .end("done"));
    }

    private Move moveWith(Function<Euros, Cents> state) {
        return Move.of(v1, v2, state).withNode("review", "sign-off").withNode("charge", "debit");
    }

    private Execution suspended(int euros) {
        return reach(fermata, fermata.start(v1, new Euros(euros)), SUSPENDED);
    }

    private Execution now(Execution execution) {
        return fermata.executions().get(execution.id());
    }

    private void expire() {
        instances.database.advanceClock(TIMEOUT);
        assertThat(fermata.sweep().expired()).isOne();
    }

    private MoveReport run(Move some) {
        results.clear();
        return fermata.workflows().move(some, results::add);
    }

    private Map<UUID, Optional<Obstacle>> obstacles() {
        return results.stream().collect(toMap(MoveResult::executionId, MoveResult::obstacle));
    }

    private void assertStays(Move some, Obstacle obstacle, String phrase) {
        assertThat(run(some).stayed(obstacle)).as("%s", results).isOne();
        assertThat(results)
                .singleElement()
                .extracting(MoveResult::detail)
                .asString()
                .contains(phrase);
    }
}
