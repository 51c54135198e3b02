package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.postgres.fixture.Invoices.paying;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.FaultProxy;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.StepFlow;
import dev.fermata.workflow.Workflow;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class OutageTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final FaultProxy proxy = instances.closeLater(FaultProxy.to(instances.database));
    private final AtomicInteger runs = new AtomicInteger();

    @ParameterizedTest(name = "read-only: {0}")
    @ValueSource(booleans = {false, true})
    void everythingResumesAfterAnOutageAndStepsThatOutlivedTheirLeasesRunOnce(boolean readOnly) throws Exception {
        Gate gate = new Gate();
        List<Event> heard = new CopyOnWriteArrayList<>();
        ScriptedQueue queue = new ScriptedQueue();
        Workflow<Note> slow = once(flow -> flow.step("work", note -> {
            runs.incrementAndGet();
            gate.pass();
            return note;
        }));
        PGSimpleDataSource driver = new PGSimpleDataSource();
        driver.setUrl(proxy.jdbcUrl());
        HikariDataSource pool = instances.closeLater(new HikariDataSource());
        pool.setDataSource(driver);
        pool.setConnectionTimeout(250);
        Fermata fermata = instances.start(instances
                .builder(PostgresStore.on(pool).withSchema(instances.database.schema()))
                .register(slow, PAYMENT)
                .sweep(SweepSettings.every(ofMillis(50)))
                .schedule(ScheduleSpec.of(
                        "rent",
                        Timetable.every(TIMEOUT, ZoneOffset.UTC, Instant.now().minusSeconds(600)),
                        StartRequest.of(PAYMENT, new Invoice("rent", 1))))
                .bind(paying(queue))
                .subscribe("ends", heard::add, Event.EXECUTION_FAILED));
        IntStream.range(0, 5).forEach(i -> fermata.start(slow, Note.EMPTY));
        UUID approval = fermata.approvals().request(request(TIMEOUT)).value().id();
        gate.awaitArrivals(5);

        // As in a failover to a standby, whose connections stay read-only after the primary is back.
        driver.setOptions(readOnly ? "-c default_transaction_read_only=on" : null);
        proxy.cut();
        if (readOnly) {
            proxy.restore();
        }
        eventually(() -> assertThat(fermata.health().problems())
                .containsKey("claims")
                .hasEntrySatisfying("database", why -> assertThat(why).contains(readOnly ? "read-only" : "")));
        instances.database.advanceClock(TIMEOUT);
        queue.deliver(invoice("queued"));
        gate.open();
        driver.setOptions(null);
        proxy.restore();

        eventually(() -> assertThat(heard).extracting(Event::executionId).contains(approval));
        eventually(() -> assertThat(instances.database.column(
                        String.class, "select workflow from execution where status = 'completed' order by workflow"))
                .containsExactly("once", "once", "once", "once", "once", "payment", "payment"));
        assertThat(runs).hasValue(5);
        eventually(() -> assertThat(fermata.health().problems()).isEmpty());
    }

    @Test
    void aStartOrADecisionWhoseCommitReplyIsLostHappensOnce() {
        Workflow<Note> review = autoRejecting();
        Fermata fermata = instances.start(behindProxy(review).lease(ofHours(1)));

        CompletableFuture<Void> lostStart = proxy.loseNextCommitReply();
        Started<Execution> started = fermata.executions().start(StartRequest.of(review, Note.EMPTY));
        lostStart.join();
        UUID suspension = suspensionOf(fermata, started.value()).id();
        CompletableFuture<Void> lostDecision = proxy.loseNextCommitReply();
        ActionResult decided = fermata.suspensions().approve(suspension, MANAGER);
        lostDecision.join();

        assertThat(started.isNew()).isTrue();
        assertThat(decided.isAccepted()).isTrue();
        assertThat(reach(fermata, started.value(), COMPLETED).state(Note.class).marks())
                .containsExactly("before", "after");
        assertThat(instances.database.count("select count(*) from history")).isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStepWhoseCommitReplyIsLostRunsOnceAndTheNextFollows(boolean transactional) {
        List<CompletableFuture<Void>> losses = new CopyOnWriteArrayList<>();
        SimpleStep<Note> first = note -> {
            losses.add(proxy.loseNextCommitReply());
            return note.mark("first");
        };
        Workflow<Note> two =
                once(flow -> (transactional ? flow.transactionalStep("first", first::run) : flow.step("first", first))
                        .step("second", note -> note.mark("second")));
        Fermata fermata = instances.start(behindProxy(two).lease(ofHours(1)));

        Execution ended = reach(fermata, fermata.start(two, Note.EMPTY), COMPLETED);

        assertThat(ended.state(Note.class).marks()).containsExactly("first", "second");
        assertThat(losses).singleElement().matches(CompletableFuture::isDone);
    }

    @Test
    void aTransactionalStepThatLosesItsConnectionUsesUpNoAttempt() {
        Workflow<Note> unlucky = once(flow -> flow.transactionalStep("book", (note, step) -> {
            try (Statement statement = step.connection().createStatement()) {
                statement.execute(
                        runs.incrementAndGet() == 1 ? "select pg_terminate_backend(pg_backend_pid())" : "select 1");
            }
            return note.mark("attempt " + step.attempt());
        }));
        Fermata fermata = instances.start(unlucky);

        Execution ended = reach(fermata, fermata.start(unlucky, Note.EMPTY), COMPLETED);

        assertThat(ended.state(Note.class).marks()).containsExactly("attempt 1");
        assertThat(runs).hasValue(2);
    }

    private FermataBuilder behindProxy(Workflow<Note> workflow) {
        return instances.builder(instances.store(proxy.jdbcUrl())).register(workflow);
    }

    private static Workflow<Note> once(Function<Flow<Note>, StepFlow<Note>> steps) {
        return Workflow.define(
                "once",
                1,
                Note.class,
                flow -> steps.apply(flow).retry(RetryPolicy.attempts(1)).end("done"));
    }
}
