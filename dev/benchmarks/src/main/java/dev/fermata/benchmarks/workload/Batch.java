package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.FermataEngine;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One execution works through many items, each a child of one step. The time of an item should not grow with their
 * number.
 */
public record Batch(int items) implements Workload {
    private static final int PAGE_SIZE = 1_000;
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    public record Job(int items) {}

    public record Item(int number) {}

    private static final Workflow<Item> ITEM = Workflow.define(
            "item", 1, Item.class, flow -> flow.step("handle", item -> item).end("handled"));

    private static final Workflow<Job> JOB = Workflow.define(
            "job",
            1,
            Job.class,
            flow -> flow.batch("items", ITEM, Batch::page, defaults -> {}).end("done"));

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        try (Database database = new Database(server);
                Fermata fermata = FermataEngine.builder(database).register(JOB).start()) {
            Meter meter = new Meter(database.sql(), profiling);
            long begin = System.nanoTime();
            Execution job = fermata.executions()
                    .await(fermata.start(JOB, new Job(items)).id(), PATIENCE, ExecutionStatus.STALLED);
            double seconds = (System.nanoTime() - begin) / 1e9;
            Figures figures = Figures.of("Items a second", items / seconds)
                    .and(Figures.SECONDS, seconds)
                    .and(meter.stop(items));
            Expect.same("the batch", ExecutionStatus.COMPLETED, job.status());
            check(database.sql());
            return figures;
        }
    }

    private void check(Sql sql) {
        Expect.same("the finished executions", items + 1L, sql.number(FermataEngine.QUERIES.finished()));
        Expect.same(
                "the items' steps", (long) items, sql.number(FermataEngine.QUERIES.steps() + " and node = 'handle'"));
        Expect.same(
                "the different items",
                (long) items,
                sql.number("select count(distinct state) from fermata.execution where workflow = 'item'"));
    }

    private static ItemPage<Item> page(Job job, @Nullable String cursor) {
        int from = cursor == null ? 0 : Integer.parseInt(cursor);
        int until = Math.min(job.items(), from + PAGE_SIZE);
        return ItemPage.of(
                IntStream.range(from, until).mapToObj(Item::new).toList(),
                until < job.items() ? Integer.toString(until) : null);
    }
}
