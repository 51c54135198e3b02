package dev.fermata.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.database.Sql;
import dev.fermata.benchmarks.engine.FermataEngine;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Profiling;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * Starts, steps, branches, decisions, deadlines, events, lists and exports at once, with states and payloads of nearly
 * a mebibyte. The JVM ends at its first {@link OutOfMemoryError}, which fails the run.
 */
public record LargeStates(Duration time) implements Workload {
    private static final int LINES = 44_000;

    /** More than there are workers, and a bound on how long the end of a run takes. */
    private static final int IN_FLIGHT = 80;

    private static final String LIVE =
            "select count(*) from fermata.execution where ended_at is null and workflow <> 'small'";
    private static final String PENDING =
            "select id from fermata.suspension where status = 'pending' order by random() limit ";
    private static final String ENDED =
            "select count(*) from fermata.execution where ended_at is not null and parent_id is null and workflow = ?";

    public record Line(String sku, int n) {}

    public record Order(List<Line> lines) {}

    // spotless:off
    private static final Workflow<Order> LARGE = Workflow.define("large", 1, Order.class, flow -> flow
            .step("fetch", order -> order.lines().isEmpty() ? fullOrder() : order)
            .step("charge", (order, context) -> {
                Thread.sleep(ofMillis(500).toMillis());
                return order;
            })
            .retry(RetryPolicy.attempts(1))
            .ifFailed(failed -> failed.end("declined"))
            .approval("review", review -> review
                    .payload(order -> order)
                    .ask(Assignees.group(HttpLoad.GROUP), ofSeconds(20))
                    .onTimeoutReject()
                    .ifRejected(rejected -> rejected.end("rejected")))
            .when("split", order -> ThreadLocalRandom.current().nextInt(8) == 0, some -> some
                    .parallel("checks", checks -> checks
                            .branch("credit", branch -> branch.step("check-credit", order -> order))
                            .branch("stock", branch -> branch.step("check-stock", order -> order))))
            .end("done"))
            .startableBy(Role.STARTER, Order.class, (order, caller) -> order);

    private static final Workflow<Order> SMALL = Workflow.define("small", 1, Order.class, flow -> flow
            .step("copy", order -> order)
            .end("done"))
            .startableBy(Role.STARTER, Order.class, (order, caller) -> order);
    // spotless:on

    @Override
    public Figures run(Server.Address server, Profiling profiling) throws Exception {
        LongAdder events = new LongAdder();
        try (Database database = new Database(server);
                Fermata fermata = FermataEngine.builder(database)
                        .register(LARGE, SMALL)
                        .subscribe("all", event -> events.increment())
                        .start();
                HttpLoad load = new HttpLoad(fermata)) {
            Sql sql = database.sql();
            addCallers(load, sql);
            Thread.sleep(time.toMillis());
            load.stop();

            Expect.count(sql, "select (count(*) = 0)::int from fermata.execution where ended_at is null", 1);
            Expect.count(sql, "select (count(*) = 0)::int from fermata.outbox", 1);
            Expect.same(
                    "executions that did not complete",
                    0L,
                    sql.number(
                            "select count(*) from fermata.execution where status <> 'completed' or outcome = 'declined'"));
            Expect.same(
                    "failed attempts",
                    0L,
                    sql.number("select count(*) from fermata.history where type = 'step.failed'"));
            Expect.same("liveness", true, fermata.isLive());
            return Figures.of("Large executions", (double) sql.number(ENDED, "large"))
                    .and("Small executions", (double) sql.number(ENDED, "small"))
                    .and("Events delivered", events.doubleValue())
                    .and(load.figures())
                    .and(Figures.SECONDS, (double) time.toSeconds());
        }
    }

    private void addCallers(HttpLoad load, Sql sql) {
        byte[] full = start("large", fullOrder());
        byte[] growing = start("large", new Order(List.of()));
        byte[] small = start("small", new Order(List.of()));
        String export = "/evidence/decisions?from=" + Instant.now() + "&until="
                + Instant.now().plus(time.multipliedBy(2));
        for (byte[] body : List.of(full, growing)) {
            load.add(8, caller -> {
                if (sql.number(LIVE) < IN_FLIGHT) {
                    caller.post("/executions", body);
                }
            });
        }
        load.add(2, caller -> caller.post("/executions", small));
        load.add(6, caller -> caller.get("/executions?workflow=large&limit=1000"));
        load.add(4, caller -> caller.get("/suspensions?limit=1000"));
        load.add(4, caller -> caller.get("/inbox?limit=1000"));
        load.add(6, caller -> sql.column(PENDING + 1).forEach(id -> caller.get("/suspensions/" + id)));
        load.add(2, caller -> caller.get(export));
        // Decisions come in bursts, so that approvals gather and some reach their deadline.
        load.add(24, caller -> {
            if (Instant.now().getEpochSecond() % 60 < 5) {
                sql.column(PENDING + 1)
                        .forEach(id -> caller.post("/suspensions/" + id + "/approve", "{}".getBytes(UTF_8)));
            }
        });
        load.add(1, caller -> {
            if (Instant.now().getEpochSecond() % 60 == 20) {
                List<String> items = sql.column(PENDING + 100).stream()
                        .map(id -> "{\"id\": \"" + id + "\"}")
                        .toList();
                caller.post("/bulk/approve", ("{\"items\": " + items + "}").getBytes(UTF_8));
            }
        });
    }

    private static Order fullOrder() {
        return new Order(
                IntStream.range(0, LINES).mapToObj(i -> new Line("A" + i, 1)).toList());
    }

    private static byte[] start(String workflow, Order input) {
        return ("{\"workflow\": \"" + workflow + "\", \"input\": " + Json.of(input) + "}").getBytes(UTF_8);
    }
}
