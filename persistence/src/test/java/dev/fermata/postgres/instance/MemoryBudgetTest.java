package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.store.BatchTooLargeException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.BulkResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sizes are in terms of the limits, which follow the heap of the JVM that runs the tests. */
class MemoryBudgetTest {
    private static final int LARGE = 1_000_000;
    private static final int TOO_MANY = Limits.BATCH_BYTES / LARGE + 1;
    private static final Text SMALL_STATE = new Text("");
    private static final Text LARGE_STATE = new Text("x".repeat(LARGE));
    private static final Workflow<Text> COPY = Workflow.define(
            "copy", 1, Text.class, flow -> flow.step("copy", text -> text).end("done"));

    @RegisterExtension
    final Instances instances = new Instances();

    record Text(String text) {}

    @Test
    void aClaimTakesLargeStatesWhileThereIsMemoryAndSmallOnesAlways() {
        Fermata front = instances.start(instances.builder(COPY).workers(0));
        List<UUID> large = start(front, 4, LARGE_STATE);
        List<UUID> small = start(front, 1, SMALL_STATE);
        WorkStore work = storage().work();

        assertThat(claim(work, 1, 0)).isEqualTo(small);
        assertThat(claim(work, 10, 0)).isEmpty();
        assertThat(claim(work, 10, LARGE + LARGE / 2)).isEqualTo(large.subList(0, 2));
        assertThat(claim(work, 10, 1)).isEqualTo(large.subList(2, 3));
    }

    @Test
    void pagesAndBatchesHoldNoMoreThanTheirBytes() {
        Fermata front = instances.start(instances.builder(COPY).workers(0));
        List<UUID> small = start(front, 20, SMALL_STATE);
        List<UUID> large = start(front, TOO_MANY, LARGE_STATE);

        Page<Execution> first = front.executions().list(ExecutionQuery.all(), PageRequest.first(100));
        Page<Execution> second = front.executions()
                .list(
                        ExecutionQuery.all(),
                        PageRequest.first(100).after(first.next().orElseThrow()));
        assertThat(first.items()).hasSize(TOO_MANY - 1);
        assertThat(second.items())
                .hasSize(21)
                .extracting(Execution::id)
                .contains(large.get(0))
                .containsAll(small);
        assertThat(second.next()).isEmpty();

        Storage storage = storage();
        List<UUID> mixed = new ArrayList<>(small);
        mixed.add(large.get(0));
        assertThat(lock(storage, mixed)).hasSameElementsAs(mixed);
        assertThatThrownBy(() -> lock(storage, large)).isInstanceOf(BatchTooLargeException.class);
    }

    @Test
    void aPageCountsTheDecisionsOfItsSuspensions() {
        Fermata fermata = instances.start();
        fermata.suspensions().decideAll(ask(fermata, 3, "small"), Actor.of("ann"));
        instances.database.execute("update decision set comment = repeat('x', " + Limits.BATCH_BYTES * 2 / 5 + ")");

        Page<Suspension> page = fermata.suspensions().list(SuspensionQuery.all(), PageRequest.first());

        assertThat(page.items()).hasSize(2);
        assertThat(page.next()).isPresent();
    }

    @Test
    void decisionsInBulkTellOfEverySuspensionThoughNotAllAreKeptInMemory() {
        Fermata fermata = instances.start();

        List<BulkResult> results =
                fermata.suspensions().decideAll(ask(fermata, TOO_MANY + 1, LARGE_STATE), Actor.of("ann"));

        assertThat(results).hasSize(TOO_MANY + 1).allSatisfy(item -> {
            Suspension decided = item.result().orElseThrow().suspension();
            assertThat(item.isAccepted()).isTrue();
            assertThat(decided.status()).isEqualTo(SuspensionStatus.APPROVED);
            assertThat(decided.payload().toString().length()).isGreaterThan(LARGE);
        });
    }

    @Test
    void aStateThatGrowsIsClaimedAgainAndItsBranchesAreAllMerged() {
        // spotless:off
        Workflow<Text> growing = Workflow.define("growing", 1, Text.class, flow -> flow
                .step("grow", text -> LARGE_STATE)
                .step("keep", text -> text)
                .parallel("split", branches -> {
                    for (int i = 0; i < TOO_MANY; i++) {
                        String step = "copy " + i;
                        branches.branch("branch " + i, branch -> branch.step(step, text -> text),
                                (merged, child) -> new Text(merged.text() + "!"));
                    }
                })
                .end("done"));
        // spotless:on
        Fermata fermata = instances.start(growing);

        Execution ended = reach(fermata, fermata.start(growing, SMALL_STATE), COMPLETED);

        assertThat(ended.state().as(Text.class).text().length()).isEqualTo(LARGE + TOO_MANY);
    }

    private Storage storage() {
        return instances.closeLater(((StorageFactory) instances.store()).open(AWAIT_TIMEOUT));
    }

    private static List<UUID> start(Fermata front, int count, Text state) {
        return Stream.generate(() -> front.start(COPY, state).id()).limit(count).toList();
    }

    private static List<DecisionRequest> ask(Fermata fermata, int count, Object payload) {
        ApprovalRequest request =
                ApprovalRequest.of("Refund", Assignees.user("ann"), ofHours(1)).withPayload(payload);
        return Stream.generate(() -> fermata.approvals()
                        .request(request)
                        .value()
                        .suspension()
                        .id())
                .limit(count)
                .map(id -> DecisionRequest.of(id, Verdict.APPROVED))
                .toList();
    }

    private static List<UUID> claim(WorkStore work, int seats, long bytes) {
        WorkStore.Quota quota =
                new WorkStore.Quota(seats, Map.of(Definition.of(COPY).id(), seats), bytes);
        return work.claim(quota, UUID.randomUUID(), ofHours(1), false).work().stream()
                .map(claimed -> claimed.execution().id())
                .toList();
    }

    private static Set<UUID> lock(Storage storage, List<UUID> ids) {
        try (Transaction transaction = storage.beginForBatch()) {
            return storage.transitions()
                    .lock(transaction, Set.copyOf(ids), Set.of(), TransitionStore.LockMode.SKIP)
                    .snapshots()
                    .keySet();
        }
    }
}
