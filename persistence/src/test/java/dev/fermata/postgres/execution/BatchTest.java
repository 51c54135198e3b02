package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Progress;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.workflow.BatchSpec;
import dev.fermata.workflow.Ending;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BatchTest {
    record Run(int items, Progress result) {}

    @RegisterExtension
    final Instances instances = new Instances();

    private final Queue<Integer> handled = new ConcurrentLinkedQueue<>();
    private final Queue<String> cursors = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean broken = new AtomicBoolean(true);

    @Test
    void runsEachItemOnceAcrossTwoInstancesAndNeverMoreAtOnceThanAllowed() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Workflow<Run> batch = batchOf(
                item -> item.step("begin", n -> {
                            most.accumulateAndGet(running.incrementAndGet(), Math::max);
                            return n;
                        })
                        .step("finish", n -> {
                            running.decrementAndGet();
                            return handle(n);
                        })
                        .end("done"),
                options -> options.concurrency(8));
        Fermata fermata = instances.start(batch);
        instances.start(batch);

        Execution ended = reach(fermata, fermata.start(batch, new Run(205, null)), COMPLETED);

        assertThat(ended.state(Run.class).result()).isEqualTo(Progress.of(0, 0, 0, 0, 205, 0, 0));
        assertThat(handled).hasSize(205).doesNotHaveDuplicates();
        assertThat(most).hasValueLessThanOrEqualTo(8);
        assertThat(cursors).hasSize(21).doesNotHaveDuplicates();
        assertThat(history(fermata, ended.id())).hasSize(4);
        assertThat(instances.database.count("select count(*) from item")).isZero();
    }

    @Test
    void theLastFiveItemsEndTogetherAndTheFlowGoesOnOnce() throws InterruptedException {
        Gate last = new Gate();
        Workflow<Run> batch = batchOf(
                item -> item.step("handle", n -> {
                            if (n >= 7) {
                                last.pass();
                            }
                            return handle(n);
                        })
                        .end("done"),
                options -> options.concurrency(5));
        Fermata fermata = instances.start(instances.builder(batch).workers(3));
        instances.start(instances.builder(batch).workers(3));
        Execution execution = fermata.start(batch, new Run(12, null));

        last.awaitArrivals(5);
        last.open();

        assertThat(reach(fermata, execution, COMPLETED).state(Run.class).result())
                .isEqualTo(Progress.of(0, 0, 0, 0, 12, 0, 0));
        assertThat(handled).hasSize(12);
        assertThat(history(fermata, execution.id())).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void suspendedItemsHoldUpNoOthers() {
        Workflow<Run> batch = batchOf(
                item -> item.when(
                                "large",
                                n -> n % 5 == 0,
                                large -> large.approval(
                                        "review",
                                        review -> review.ask(user("manager"), TIMEOUT)
                                                .onTimeoutApprove()
                                                .ifRejected(rejected -> rejected.end("no"))))
                        .step("handle", this::handle)
                        .end("done"),
                options -> options.concurrency(2));
        Fermata fermata = instances.start(batch);
        Execution execution = fermata.start(batch, new Run(25, null));

        awaitProgress(fermata, execution, Progress.of(0, 0, 5, 0, 20, 0, 0));
        instances.database.advanceClock(TIMEOUT);
        fermata.sweep();

        assertThat(reach(fermata, execution, COMPLETED)
                        .state(Run.class)
                        .result()
                        .completed())
                .isEqualTo(25);
    }

    @Test
    void goesOnWhereItWasOnAnotherInstance() throws Exception {
        Gate gate = new Gate();
        Workflow<Run> batch = batchOf(
                item -> item.step("handle", n -> {
                            if (n >= 25 && broken.get()) {
                                gate.pass();
                            }
                            return handle(n);
                        })
                        .end("done"),
                options -> options.concurrency(2));
        Fermata first = instances.start(batch);
        Execution execution = first.start(batch, new Run(100, null));
        gate.awaitArrivals(2);
        awaitProgress(first, execution, Progress.of(73, 2, 0, 0, 25, 0, 0));
        assertThat(cursors).as("it reads only a little ahead").hasSizeLessThan(6);

        first.close();
        broken.set(false);

        reach(instances.start(batch), execution, COMPLETED);
        assertThat(handled).hasSize(100).doesNotHaveDuplicates();
        assertThat(Collections.frequency(cursors, "null")).isOne();
    }

    @Test
    void stallsPastItsThresholdAndGoesOnWhenTheFailedItemsAreRetried() {
        Workflow<Run> batch = batchOf(
                this::failingWhileBroken, options -> options.concurrency(1).tolerateFailures(2));
        Fermata fermata = instances.start(batch);
        Execution stalled = reach(fermata, fermata.start(batch, new Run(30, null)), STALLED);
        assertThat(stalled.error().orElseThrow().code()).isEqualTo("too-many-failures");
        assertThat(stalled.progress()).contains(Progress.of(20, 0, 0, 1, 7, 2, 0));

        broken.set(false);
        assertThat(fermata.executions().retryFailedItems(stalled.id()).isApplied())
                .isTrue();

        assertThat(reach(fermata, stalled, COMPLETED).state(Run.class).result())
                .isEqualTo(Progress.of(0, 0, 0, 0, 30, 0, 0));
        assertThat(handled).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void aPlainRetryGoesOnWithoutTheFailedItemsWhichCanBeRetriedAfterTheEnd() {
        Workflow<Run> batch = batchOf(
                this::failingWhileBroken, options -> options.concurrency(1).tolerateFailures(1));
        Fermata fermata = instances.start(batch);
        Execution execution = reach(fermata, fermata.start(batch, new Run(9, null)), STALLED);
        fermata.executions().retry(execution.id());
        assertThat(reach(fermata, execution, COMPLETED)
                        .state(Run.class)
                        .result()
                        .failed())
                .isEqualTo(2);

        broken.set(false);
        fermata.executions().retryFailedItems(execution.id());

        awaitProgress(fermata, execution, Progress.of(0, 0, 0, 0, 9, 0, 0));
        assertThat(fermata.executions().retryFailedItems(execution.id()).isApplied())
                .isFalse();
        assertThat(history(fermata, execution.id())).containsOnlyOnce("execution.completed");
    }

    @Test
    void cancellingStopsTheRunningItemsAndDropsTheRest() {
        Workflow<Run> batch =
                batchOf(item -> item.sleep("nap", ofDays(1)).end("done"), options -> options.concurrency(2));
        Fermata fermata = instances.start(batch);
        Execution execution = fermata.start(batch, new Run(10, null));
        awaitProgress(fermata, execution, Progress.of(8, 2, 0, 0, 0, 0, 0));

        fermata.executions().cancel(execution.id());

        assertThat(reach(fermata, execution, CANCELLED).progress()).contains(Progress.of(0, 0, 0, 0, 0, 0, 10));
        assertThat(instances.database.count("select (select count(*) from item) + (select count(*) from work)"))
                .isZero();
    }

    @Test
    void anEmptySourceIsDoneAndOneThatNeverAdvancesStalls() {
        Workflow<Integer> item = Workflow.define(
                "item",
                1,
                Integer.class,
                flow -> flow.step("handle", this::handle).end("done"));
        Workflow<Boolean> batch = Workflow.define(
                "batch",
                1,
                Boolean.class,
                flow -> flow.batch(
                                "items",
                                item,
                                (stuck, cursor) -> ItemPage.of(List.of(), stuck ? "same" : null),
                                options -> {})
                        .end("done"));
        Fermata fermata = instances.start(batch);

        reach(fermata, fermata.start(batch, false), COMPLETED);

        assertThat(reach(fermata, fermata.start(batch, true), STALLED)
                        .error()
                        .orElseThrow()
                        .message())
                .contains("the same cursor");
    }

    /** Items 3 and 6 fail, and item 9 stalls. */
    private Ending failingWhileBroken(Flow<Integer> item) {
        return item.step("handle", n -> {
                    if (broken.get() && Set.of(3, 6, 9).contains(n)) {
                        throw n == 9 ? new IOException("down") : new NonRetryableException("bad");
                    }
                    return handle(n);
                })
                .retry(RetryPolicy.attempts(1))
                .end("done");
    }

    private Integer handle(Integer item) {
        handled.add(item);
        return item;
    }

    private Workflow<Run> batchOf(Route<Integer> item, UnaryOperator<BatchSpec<Run>> options) {
        return Workflow.define(
                "batch",
                1,
                Run.class,
                flow -> flow.batch(
                                "items",
                                Workflow.define("item", 1, Integer.class, item),
                                this::tenAtATime,
                                batch -> options.apply(batch).record((run, progress) -> new Run(run.items(), progress)))
                        .end("done"));
    }

    private ItemPage<Integer> tenAtATime(Run run, String cursor) {
        cursors.add(String.valueOf(cursor));
        int from = cursor == null ? 0 : Integer.parseInt(cursor);
        int to = Math.min(from + 10, run.items());
        return ItemPage.of(IntStream.range(from, to).boxed().toList(), to < run.items() ? String.valueOf(to) : null)
                .withTotal(run.items());
    }

    private static void awaitProgress(Fermata fermata, Execution execution, Progress progress) {
        eventually(() ->
                assertThat(fermata.executions().get(execution.id()).progress()).contains(progress));
    }
}
