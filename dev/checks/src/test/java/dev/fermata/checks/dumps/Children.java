package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.ADMIN;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.execution.Progress;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each kind of parent, and the notices that are on their way between parents and children. */
final class Children implements DumpCase {
    private boolean troubled;

    private final Workflow<Trail> part = Workflow.define(
            "part",
            1,
            Trail.class,
            flow -> flow.when("slow", trail -> trail.is("slow"), slow -> slow.sleep("cure", ofHours(1)))
                    .step("make", this::make)
                    .retry(RetryPolicy.attempts(1))
                    .end("made"));

    private final Workflow<Trail> trip = Workflow.define(
            "trip",
            1,
            Trail.class,
            flow -> flow.parallel(
                            "book",
                            both -> both.branch(
                                            "hotel",
                                            hotel -> hotel.step("reserve", trail -> trail.mark("hotel"))
                                                    .undo(trail -> trail),
                                            Trail::markAll)
                                    .branch("visa", visa -> visa.sleep("apply", ofHours(1))))
                    .fail("calledOff", "The trip is off."));

    private final Workflow<Trail> kit = Workflow.define(
            "kit",
            1,
            Trail.class,
            flow -> flow.forEach(
                            "parts",
                            part,
                            trail -> List.of(Trail.of("quick"), Trail.of("slow")),
                            results -> results.merge((trail, child) -> trail.markAll(child.state())))
                    .end("packed"));

    private final Workflow<Trail> repair = Workflow.define(
            "repair",
            1,
            Trail.class,
            flow -> flow.subWorkflow(
                            "spare",
                            part,
                            trail -> Trail.of("slow"),
                            result -> result.merge((trail, child) -> trail.markAll(child.state())))
                    .end("repaired"));

    private final Workflow<Trail> series = Workflow.define(
            "series",
            1,
            Trail.class,
            flow -> flow.batch(
                            "parts",
                            part,
                            Children::page,
                            batch -> batch.concurrency(1)
                                    .tolerateFailures(1)
                                    .record((trail, progress) -> trail.mark(progress.completed() + " made")))
                    .end("delivered"));

    @Override
    public String name() {
        return "children";
    }

    @Override
    public void configure(FermataBuilder builder, DumpInstance instance) {
        troubled = instance.troubled;
        builder.register(part, trip, kit, repair, series);
    }

    @Override
    public void prepare(DumpInstance instance) {
        instance.start(trip, "parallel");
        instance.start(kit, "for-each");
        instance.start(series, "batch");
        instance.start(series, "retried-batch");
        Stream.of("sub-workflow", "cancelled-parent", "bereft-parent").forEach(key -> instance.start(repair, key));
        instance.settle();
    }

    @Override
    public void interrupt(DumpInstance instance) {
        Executions executions = instance.fermata.executions();
        executions.retryFailedItems(instance.execution("retried-batch").id());
        executions.cancel(instance.execution("cancelled-parent").id(), ADMIN, "Not worth it.");
        executions.cancel(instance.childrenOf("bereft-parent").get(0).id());
    }

    @Override
    public void resume(DumpInstance instance) {
        Progress progress = instance.execution("batch").progress().orElseThrow();
        assertThat(progress.running()).isOne();
        assertThat(progress.left()).isEqualTo(4);
    }

    @Override
    public void verify(DumpInstance instance) {
        instance.assertEnded("parallel", "calledOff", "hotel");
        assertThat(instance.events("parallel", Event.UNDO_COMPLETED)).hasSize(1);
        instance.assertEnded("for-each", "packed", "quick", "slow");
        instance.assertEnded("batch", "delivered", "5 made");
        instance.assertEnded("retried-batch", "delivered");
        assertThat(instance.childrenOf("retried-batch"))
                .extracting(Execution::status)
                .containsExactly(ExecutionStatus.COMPLETED);
        instance.assertEnded("sub-workflow", "repaired", "slow");
        instance.assertEnded("cancelled-parent", "cancelled");
        assertThat(instance.events("cancelled-parent", Event.EXECUTION_CANCELLED)
                        .get(0)
                        .actor())
                .contains("ada");
        assertThat(instance.childrenOf("cancelled-parent"))
                .extracting(Execution::status)
                .containsExactly(ExecutionStatus.CANCELLED);
        instance.assertEnded("bereft-parent", "child-failed");
    }

    private Trail make(Trail trail) throws IOException {
        if (troubled && trail.is("broken")) {
            throw new IOException("The mould is broken.");
        }
        return trail.mark(trail.plan());
    }

    /** The first item holds up the others, some of which are still unread. */
    private static ItemPage<Trail> page(Trail trail, @Nullable String cursor) {
        if (trail.is("retried-batch")) {
            return ItemPage.of(List.of(Trail.of("broken")), null);
        }
        Trail quick = Trail.of("quick");
        return cursor == null
                ? ItemPage.of(List.of(Trail.of("slow"), quick, quick, quick), "rest")
                        .withTotal(5)
                : ItemPage.of(List.of(quick), null);
    }
}
