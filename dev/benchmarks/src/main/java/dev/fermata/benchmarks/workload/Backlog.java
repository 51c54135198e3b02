package dev.fermata.benchmarks.workload;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Multiplier;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.Counts;
import dev.fermata.benchmarks.engine.FermataEngine;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Suspension;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.IntStream;

/** Fills a database with executions of Fermata's: one in a hundred through the API, and the rest as copies of those. */
final class Backlog {
    static final int COPIES = 100;

    private static final int READERS_GROUPS = 20;
    private static final int OTHER_GROUPS = 200;

    /** The person whose inbox is read. */
    static final Actor READER = Actor.of("reader")
            .withGroups(
                    IntStream.range(0, READERS_GROUPS).mapToObj(Backlog::group).toList());

    public record Request(String group) {}

    // spotless:off
    static final Workflow<Request> WORKFLOW = Workflow.define("backlog", 1, Request.class, flow -> flow
            .step("before", request -> request)
            .approval("review", review -> review
                    .ask(request -> Assignees.group(request.group()), Duration.ofDays(30))
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("rejected")))
            .step("after", request -> request)
            .end("done"));
    // spotless:on

    private Backlog() {}

    /**
     * Leaves so many suspended and finished executions.
     *
     * @param readersShare one in this many suspended executions asks a group that the reader is in
     * @return the average bytes of an execution that was made through the API
     */
    static double fill(Database database, int suspended, int finished, int readersShare) throws Exception {
        Sql sql = database.sql();
        long bytes;
        try (Fermata fermata =
                        FermataEngine.builder(database).register(WORKFLOW).start();
                Clients clients = new Clients()) {
            long empty = bytes(sql);
            clients.each(finished / COPIES, i -> finish(fermata, suspend(fermata, i % READERS_GROUPS), READER));
            clients.each(
                    suspended / COPIES,
                    i -> suspend(
                            fermata,
                            i % readersShare == 0
                                    ? i / readersShare % READERS_GROUPS
                                    : READERS_GROUPS + i % OTHER_GROUPS));
            bytes = bytes(sql) - empty;
        }
        Multiplier.multiply(sql, COPIES);
        Expect.same(
                "the counts in the database",
                new Counts(suspended, finished, suspended + 2L * finished, finished),
                FermataEngine.QUERIES.read(sql));
        return (double) bytes * COPIES / (suspended + finished);
    }

    /** Tables, indexes and TOAST. */
    static long bytes(Sql sql) {
        return sql.number("""
                select sum(pg_total_relation_size(oid)) from pg_class
                where relnamespace = 'fermata'::regnamespace and relkind = 'r'""");
    }

    static void finish(Fermata fermata, Suspension suspension, Actor approver) {
        fermata.suspensions().approve(suspension.id(), approver);
        Execution execution = fermata.executions().await(suspension.executionId(), Expect.PATIENCE);
        Expect.same("an approved execution", ExecutionStatus.COMPLETED, execution.status());
    }

    private static Suspension suspend(Fermata fermata, int group) {
        UUID id = fermata.start(WORKFLOW, new Request(group(group))).id();
        Execution execution = fermata.executions().await(id, Expect.PATIENCE, ExecutionStatus.SUSPENDED);
        return fermata.suspensions().get(execution.suspensionId().orElseThrow());
    }

    private static String group(int number) {
        return "group-" + number;
    }
}
