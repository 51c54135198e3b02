package dev.fermata.metrics;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Ticker;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.addon.store.BacklogStore;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Reads the metrics as Prometheus does. */
class FermataMetricsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    record Order(boolean broken) {}

    private static final Workflow<Order> ORDER = Workflow.define(
            "order",
            1,
            Order.class,
            flow -> flow.step("check", order -> {
                        if (order.broken()) {
                            throw new IOException("The warehouse is down");
                        }
                        return order;
                    })
                    .retry(RetryPolicy.attempts(1))
                    .approval(
                            "review",
                            review -> review.ask(user("manager"), ofHours(5))
                                    .onTimeoutReject()
                                    .ifRejected(rejected -> rejected.end("rejected")))
                    .end("approved"));

    private final TestDatabase database = TestDatabase.migrated();
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private final AtomicLong nanos = new AtomicLong();
    private final Ticker ticker = new Ticker() {
        @Override
        public long read() {
            return nanos.get();
        }
    };

    @AfterEach
    void close() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
        database.close();
    }

    @Test
    void countsAndTimesWhatTheInstanceDoesWithoutNamingTenantsKeysOrPeople() throws IOException {
        Fermata fermata = measured(builder());
        Tenant acme = fermata.tenant("acme");
        assertThat(value("executions_started_total{workflow=\"order\"}")).isZero();

        Execution decided = reach(acme, acme.start(ORDER, "KEY-1", new Order(false)), ExecutionStatus.SUSPENDED);
        reach(acme, acme.start(ORDER, "KEY-2", new Order(false)), ExecutionStatus.SUSPENDED);
        reach(acme, acme.start(ORDER, "KEY-3", new Order(true)), ExecutionStatus.STALLED);
        acme.start(ORDER, "KEY-1", new Order(false));
        database.advanceClock(ofHours(2));
        for (int repeats = 0; repeats < 2; repeats++) {
            acme.suspensions().approve(decided.suspensionId().orElseThrow(), Actor.of("manager"), "Fine");
        }
        database.advanceClock(ofHours(4));

        assertThat(value("suspensions_overdue")).isOne();
        assertThat(value("suspensions_overdue_age_seconds")).isBetween(3600.0, 3900.0);
        fermata.sweep();

        assertThat(value("suspensions_overdue")).isZero();
        assertThat(value("suspensions_overdue_age_seconds")).isZero();
        assertThat(value("executions_stalled")).isOne();
        assertThat(value("executions_started_total{workflow=\"order\"}")).isEqualTo(3);
        eventually(() -> assertThat(value("executions_ended_total{status=\"completed\",workflow=\"order\"}"))
                .isEqualTo(2));
        assertThat(value("suspensions_expired_total{timeout_behavior=\"autoReject\",workflow=\"order\"}"))
                .isOne();
        assertThat(value("suspensions_expired_total{timeout_behavior=\"fail\",workflow=\"order\"}"))
                .isZero();
        String review = "{verdict=\"approved\",workflow=\"order\",workflow_node=\"review\"}";
        assertThat(value("decision_duration_seconds_count" + review)).isOne();
        assertThat(value("decision_duration_seconds_sum" + review)).isBetween(7200.0, 7500.0);
        String step =
                "step_duration_seconds_count{kind=\"step\",result=\"%s\",workflow=\"order\",workflow_node=\"check\"}";
        assertThat(value(step.formatted("completed"))).isEqualTo(2);
        assertThat(value(step.formatted("failed"))).isOne();
        assertThat(registry.scrape()).doesNotContain("acme", "KEY-", "manager", "warehouse");
        assertDocumented(registry.scrape());
    }

    @Test
    void showsWorkThatNoWorkerTakes() {
        Fermata fermata = measured(builder().workers(0));
        fermata.start(ORDER, "1", new Order(false));
        fermata.tenant("acme").start(ORDER, "2", new Order(false));
        database.advanceClock(ofMinutes(10));

        assertThat(value("work_ready{workflow=\"order\"}")).isEqualTo(2);
        assertThat(value("work_ready_age_seconds{workflow=\"order\"}")).isBetween(600.0, 900.0);
    }

    @Test
    void aFailingListenersEventsAgeAlthoughTheyAreRetried() {
        AtomicBoolean down = new AtomicBoolean(true);
        Fermata fermata = measured(builder()
                .subscribe(
                        "audit",
                        event -> {
                            if (down.get()) {
                                throw new IOException("The audit log is down");
                            }
                        },
                        Event.EXECUTION_STARTED,
                        Event.SUSPENSION_CREATED));
        fermata.approvals().request(approval());
        // Moving the clock during the delivery would end its lease, and the retry would wait for the next one.
        eventually(() -> assertThat(database.count("select count(*) from outbox where failures > 0"))
                .isOne());
        database.advanceClock(ofHours(1));
        eventually(
                () -> assertThat(database.count("select count(*) from outbox where due_at > clock() and failures > 0"))
                        .isOne());

        assertThat(value("events_undelivered{subscription=\"audit\"}")).isEqualTo(2);
        assertThat(value("events_failing{subscription=\"audit\"}")).isOne();
        assertThat(value("events_undelivered_age_seconds{subscription=\"audit\"}"))
                .isBetween(3600.0, 3900.0);

        down.set(false);
        database.advanceClock(ofHours(1));
        eventually(() ->
                assertThat(value("events_undelivered{subscription=\"audit\"}")).isZero());
        assertThat(value("events_undelivered_age_seconds{subscription=\"audit\"}"))
                .isZero();
    }

    @Test
    void sumsMessagesOverTenantsAndStopsCountingAFloodWithoutMissingWhatIsParked() throws IOException {
        Fermata fermata = measured(builder());
        track(database, "a", "pending", 50, "5 minutes");
        track(database, "a", "parked", 1, "1 hour");
        track(database, "b", "parked", 2, "2 hours");
        track(database, "b", "held", 4, "1 minute");
        database.execute("insert into mail values (gen_random_uuid(), 1, 'ann', 'a', gen_random_uuid(), '{}',"
                + " clock() - interval '10 minutes', clock() + interval '1 hour', 3)");

        eventually(
                () -> assertThat(value("messages_pending{source=\"orders\"}")).isEqualTo(50));
        assertThat(value("messages_pending_age_seconds{source=\"orders\"}")).isBetween(300.0, 600.0);
        assertThat(value("messages_parked{source=\"orders\"}")).isEqualTo(3);
        assertThat(value("messages_parked_age_seconds{source=\"orders\"}")).isBetween(7200.0, 7500.0);
        assertThat(value("messages_held{source=\"orders\"}")).isEqualTo(4);
        assertDocumented(registry.scrape());
        assertThat(value("mail_unsent")).isOne();
        assertThat(value("mail_unsent_age_seconds")).isBetween(600.0, 900.0);
        assertThat(Instance.of(fermata).backlogs().read(5))
                .extracting(BacklogStore.Backlog::kind, BacklogStore.Backlog::size)
                .contains(tuple(BacklogStore.Kind.PENDING_MESSAGES, 5L), tuple(BacklogStore.Kind.PARKED_MESSAGES, 3L));
    }

    @Test
    void aFailureShowsAsNoValueAndAsAJobThatIsDown() {
        Fermata fermata = measured(builder());
        eventually(() -> assertThat(value("job_up{name=\"notices\"}")).isOne());

        database.execute("alter table notice rename to mislaid");
        eventually(() -> assertThat(value("job_up{name=\"notices\"}")).isZero());
        assertThat(value("job_up{name=\"claims\"}")).isOne();
        assertThat(value("database_up")).isZero();
        assertThat(value("suspensions_overdue")).isNaN();

        database.execute("alter table mislaid rename to notice");
        eventually(() -> assertThat(value("job_up{name=\"notices\"}")).isOne());
        assertThat(value("database_up")).isOne();

        Instance.of(fermata).jobHealth().failing("queue orders of acme (deleting)", new IllegalStateException());
        eventually(() -> assertThat(value("job_up{name=\"queue orders\"}")).isZero());
        assertThat(registry.scrape()).doesNotContain("acme");
    }

    @Test
    void aScrapeDoesNotWaitForAReadingThatHangsOrStartAnother() throws SQLException {
        measured(builder());
        eventually(() -> assertThat(value("database_up")).isOne());
        try (Connection holder = database.connect()) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("lock table mail");

            assertThat(value("mail_unsent")).isZero();
            nanos.addAndGet(ofMinutes(2).toNanos());
            assertThat(value("mail_unsent")).isNaN();
            assertThat(value("database_up")).isZero();
            assertThat(database.count(
                            "select count(*) from pg_locks where relation = 'mail'::regclass and not granted"))
                    .isOne();
        }
    }

    @Test
    void aReadingIsKeptAndClosingRemovesEverything() {
        Fermata fermata = start(builder().workers(0));
        FermataMetrics metrics = new FermataMetrics(fermata, ticker);
        metrics.bindTo(registry);
        eventually(() -> assertThat(value("work_ready{workflow=\"order\"}")).isZero());

        fermata.start(ORDER, "1", new Order(false));
        assertThat(registry.scrape()).contains("fermata_work_ready{workflow=\"order\"} 0");

        metrics.close();
        fermata.start(ORDER, "2", new Order(false));
        assertThat(registry.getMeters()).isEmpty();
        assertThatIllegalStateException().isThrownBy(() -> metrics.bindTo(registry));
    }

    private FermataBuilder builder() {
        return Fermata.builder(PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                .register(ORDER)
                .pollInterval(ofMillis(25))
                .shutdownGrace(Duration.ZERO)
                .sweep(SweepSettings.onDemand());
    }

    private Fermata start(FermataBuilder builder) {
        Fermata fermata = builder.start();
        open.push(fermata);
        return fermata;
    }

    private Fermata measured(FermataBuilder builder) {
        Fermata fermata = start(builder);
        FermataMetrics metrics = new FermataMetrics(fermata, ticker);
        open.push(metrics);
        metrics.bindTo(registry);
        return fermata;
    }

    static void track(TestDatabase database, String tenant, String status, int count, String age) {
        database.execute("""
                insert into tracked_message (id, tenant, source, message_id, body, attributes, received_at, retention, status)
                select gen_random_uuid(), ?, 'orders', gen_random_uuid(), '', '{}', now() - ?::interval, '1 day', ?
                from generate_series(1, ?) as n""", tenant, age, status, count);
    }

    /** Scrapes after the last reading has run out. */
    private double value(String series) {
        nanos.addAndGet(Duration.ofSeconds(6).toNanos());
        String start = "fermata_" + series + " ";
        String scraped = registry.scrape();
        return scraped.lines()
                .filter(line -> line.startsWith(start))
                .map(line -> Double.parseDouble(line.substring(start.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError(start + "is not in:\n" + scraped));
    }

    private static void assertDocumented(String scraped) throws IOException {
        assertThat(Files.readString(Path.of("../../docs/reference/monitoring.md")))
                .contains(scraped.lines()
                        .filter(line -> line.startsWith("# TYPE ") && !line.contains("_max "))
                        .map(line -> "`" + line.split(" ", -1)[2] + "`")
                        .toList());
    }

    private static ApprovalRequest approval() {
        return ApprovalRequest.of("Refund", user("manager"), ofHours(5));
    }

    private static Execution reach(Tenant tenant, Execution execution, ExecutionStatus status) {
        Execution reached = tenant.executions().await(execution.id(), PATIENCE, status);
        assertThat(reached.status()).isEqualTo(status);
        return reached;
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().pollInterval(ofMillis(10))
                .pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .untilAsserted(assertion);
    }
}
