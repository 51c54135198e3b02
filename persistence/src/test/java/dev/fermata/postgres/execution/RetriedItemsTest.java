package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.execution.ExecutionStatus.WAITING;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Progress;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch whose three items all fail, and are retried after the flow has left it. */
class RetriedItemsTest {
    private static final Progress ALL_CANCELLED = Progress.of(0, 0, 0, 0, 0, 0, 3);

    @RegisterExtension
    final Instances instances = new Instances();

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final AtomicBoolean broken = new AtomicBoolean(true);
    private final Gate itemGate = new Gate();
    private final Gate closingGate = new Gate();

    private final Workflow<String> item = Workflow.define(
            "item",
            1,
            String.class,
            flow -> flow.step("pay", name -> {
                        if (broken.get()) {
                            throw new NonRetryableException("The bank is closed.");
                        }
                        itemGate.pass();
                        log.add(name);
                        return name;
                    })
                    .end("paid"));

    private final Workflow<Note> run = Workflow.define(
            "run",
            1,
            Note.class,
            flow -> flow.step("open", note -> note)
                    .undo(note -> {
                        log.add("undo");
                        return note;
                    })
                    .batch("items", item, (note, cursor) -> ItemPage.of(unpaid(), null), batch -> batch.concurrency(1))
                    .approval(
                            "review",
                            review -> review.ask(user("manager"), TIMEOUT)
                                    .onTimeoutFail()
                                    .ifRejected(rejected -> rejected.goTo("items")))
                    .step("close", note -> {
                        closingGate.pass();
                        log.add("close");
                        return note;
                    })
                    .end("done"));

    @Test
    void aRetriedItemRepeatsTheKeyOfEachStepThatStandsAndOfNoOther() {
        Map<String, Set<String>> keys = new ConcurrentHashMap<>();
        Step<String> call = (name, step) -> {
            keys.computeIfAbsent(step.node(), any -> ConcurrentHashMap.newKeySet())
                    .add(step.idempotencyKey());
            if (step.node().equals("notify") && keys.get("notify").size() < 3) {
                throw new NonRetryableException("No such mailbox.");
            }
            return name;
        };
        Workflow<String> booking = Workflow.define(
                "booking", 1, String.class, flow -> flow.step("book", call).end("booked"));
        Workflow<String> payout = Workflow.define(
                "payout",
                1,
                String.class,
                flow -> flow.step("pay", call)
                        .subWorkflow("ledger", booking, name -> name, result -> {})
                        .step("reserve", call)
                        .undo(name -> name)
                        .step("notify", call)
                        .end("paid"));
        Workflow<Note> payouts = Workflow.define(
                "payouts",
                1,
                Note.class,
                flow -> flow.batch("items", payout, (note, cursor) -> ItemPage.of(List.of("ann"), null), batch -> {})
                        .end("done"));
        Fermata engine = instances.start(booking, payout, payouts);
        Execution batch = reach(engine, engine.start(payouts, Note.EMPTY), ExecutionStatus.COMPLETED);

        for (int retries = 0; retries < 2; retries++) {
            eventually(() -> assertThat(
                            engine.executions().retryFailedItems(batch.id()).isApplied())
                    .isTrue());
        }

        eventually(() -> assertThat(keys.get("notify")).hasSize(3));
        assertThat(Maps.transformValues(keys, Set::size))
                .isEqualTo(Map.of("pay", 1, "book", 1, "reserve", 3, "notify", 3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCancellationOrAFailureStopsThemBeforeAnythingIsUndone(boolean cancel) throws Exception {
        Fermata fermata = instances.start(run);
        Execution execution = reach(fermata, fermata.start(run, Note.EMPTY), SUSPENDED);
        // Later, this would also end the item's lease.
        instances.database.advanceClock(TIMEOUT);
        retry(fermata, execution);

        if (cancel) {
            fermata.executions().cancel(execution.id());
        } else {
            fermata.sweep();
        }
        itemGate.open();

        assertThat(reach(fermata, execution, cancel ? CANCELLED : FAILED).progress())
                .contains(ALL_CANCELLED);
        assertThat(log).containsExactly("a", "undo");
        assertThat(instances.database.count("select count(*) from item")).isZero();
    }

    @Test
    void theUndoWaitsForTheParentsOwnStepAsWell() throws Exception {
        Fermata fermata = instances.start(run);
        Execution execution = fermata.start(run, Note.EMPTY);
        fermata.suspensions().approve(suspensionOf(fermata, execution).id(), MANAGER);
        closingGate.awaitArrivals(1);
        retry(fermata, execution);

        fermata.executions().cancel(execution.id());
        itemGate.open();
        awaitProgress(fermata, execution, ALL_CANCELLED);
        closingGate.open();

        reach(fermata, execution, CANCELLED);
        assertThat(log).containsExactly("a", "close", "undo");
        assertThat(history(fermata, execution.id()))
                .endsWith("step.completed", "undo.completed", "execution.cancelled");
    }

    @Test
    void theyCanBeCancelledAfterTheExecutionHasEnded() throws Exception {
        Fermata fermata = instances.start(run);
        Execution execution = fermata.start(run, Note.EMPTY);
        closingGate.open();
        fermata.suspensions().approve(suspensionOf(fermata, execution).id(), MANAGER);
        reach(fermata, execution, COMPLETED);
        retry(fermata, execution);

        assertThat(fermata.executions().cancel(execution.id()).isApplied()).isTrue();
        eventually(() -> assertThat(instances.database.count("select count(*) from execution where closing"))
                .isOne());
        itemGate.open();

        awaitProgress(fermata, execution, ALL_CANCELLED);
        assertThat(fermata.executions().cancel(execution.id()).isApplied()).isFalse();
        assertThat(log).containsExactly("close", "a");
        assertThat(history(fermata, execution.id()))
                .endsWith("execution.completed", "items.retried", "items.cancelled");
    }

    @Test
    void aReturnToTheBatchWaitsForThemBeforeItTakesItems() throws Exception {
        Fermata fermata = instances.start(run);
        Execution execution = reach(fermata, fermata.start(run, Note.EMPTY), SUSPENDED);
        retry(fermata, execution);

        fermata.suspensions().reject(execution.suspensionId().orElseThrow(), MANAGER);
        reach(fermata, execution, WAITING);
        itemGate.open();

        assertThat(reach(fermata, execution, SUSPENDED).progress()).contains(Progress.of(0, 0, 0, 0, 0, 0, 0));
        assertThat(log).containsExactly("a", "b", "c");
        assertThat(instances.database.count("select count(*) from item")).isZero();
    }

    @Test
    void aReturnToTheBatchForgetsTheFailedItemsOfTheVisitBefore() {
        Fermata fermata = instances.start(run);
        Execution execution = fermata.start(run, Note.EMPTY);

        fermata.suspensions().reject(suspensionOf(fermata, execution).id(), MANAGER);

        reach(fermata, execution, SUSPENDED);
        assertThat(instances.database.count("select count(*) from item")).isEqualTo(3);
    }

    @Test
    void retryingASourceThatStalledForgivesNoFailedItem() {
        AtomicBoolean sourceDown = new AtomicBoolean(true);
        Workflow<String> failing = Workflow.define(
                "failing",
                1,
                String.class,
                flow -> flow.step("pay", name -> {
                            itemGate.pass();
                            throw new NonRetryableException("No such account.");
                        })
                        .end("paid"));
        Workflow<Note> paged = Workflow.define(
                "paged",
                1,
                Note.class,
                flow -> flow.batch(
                                "items",
                                failing,
                                (note, cursor) -> {
                                    if (cursor == null) {
                                        return ItemPage.of(List.of("a"), "more");
                                    } else if (sourceDown.get()) {
                                        itemGate.awaitArrivals(1);
                                        throw new NonRetryableException("The source is down.");
                                    }
                                    return ItemPage.of(List.of(), null);
                                },
                                batch -> batch.tolerateFailures(0))
                        .end("done"));
        Fermata fermata = instances.start(paged);
        Execution execution = reach(fermata, fermata.start(paged, Note.EMPTY), STALLED);
        itemGate.open();
        awaitProgress(fermata, execution, Progress.of(0, 0, 0, 0, 0, 1, 0));
        sourceDown.set(false);

        fermata.executions().retry(execution.id());

        assertThat(reach(fermata, execution, STALLED).error().orElseThrow().code())
                .isEqualTo("too-many-failures");
    }

    private List<String> unpaid() {
        return Stream.of("a", "b", "c").filter(name -> !log.contains(name)).toList();
    }

    /** Leaves the first item in its step, and the others queued. */
    private void retry(Fermata fermata, Execution execution) throws InterruptedException {
        broken.set(false);
        fermata.executions().retryFailedItems(execution.id());
        itemGate.awaitArrivals(1);
    }

    private static void awaitProgress(Fermata fermata, Execution execution, Progress progress) {
        eventually(() ->
                assertThat(fermata.executions().get(execution.id()).progress()).contains(progress));
    }
}
