package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.WAITING;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Executions;
import dev.fermata.execution.StartRequest;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Expiry;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.TransactionalStep;
import dev.fermata.workflow.Workflow;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one odd execution must not do to an instance's workers. */
class WorkerFaultTest {
    private static final Workflow<Note> QUICK = Workflow.define(
            "quick", 1, Note.class, flow -> flow.step("go", note -> note).end("done"));

    @RegisterExtension
    final Instances instances = new Instances();

    private final Gate gate = new Gate();
    private final AtomicInteger runs = new AtomicInteger();
    private final AtomicBoolean freezing = new AtomicBoolean();

    @AfterEach
    void letStepsEnd() {
        gate.open();
    }

    @Test
    void aSleepUntilTheLastInstantLeavesTheWorkersAlive() {
        Instant last = Instant.parse("9999-12-31T23:59:59Z");
        Workflow<Note> far = Workflow.define(
                "far",
                1,
                Note.class,
                flow -> flow.sleep("long", note -> Expiry.at(last)).end("done"));
        HikariDataSource pool = pool(8);
        // There, that instant is in the year 10000.
        pool.setConnectionInitSql("set time zone 'Pacific/Kiritimati'");
        Fermata fermata = instances.start(on(pool).register(far, QUICK).workers(2));
        Fermata front = instances.start(instances.builder(QUICK).workers(0));
        Execution sleeper = reach(fermata, fermata.start(far, Note.EMPTY), WAITING);

        for (int i = 0; i < 3; i++) {
            reach(front, front.start(QUICK, Note.EMPTY), COMPLETED);
        }

        assertThat(fermata.health().problems()).isEmpty();
        assertThat(fermata.executions().cancel(sleeper.id()).isApplied()).isTrue();
    }

    @Test
    void anExecutionThatCannotBeReadHoldsUpNoOtherAndKeepsItsAttempts() {
        Fermata front = instances.start(instances.builder(QUICK).workers(0));
        Execution odd = front.start(QUICK, Note.EMPTY);
        Execution sound = front.start(QUICK, Note.EMPTY);
        instances.database.execute("update execution set status = 'newer' where id = ?", odd.id());
        CompletableFuture<Execution> oddEnd = front.executions().awaitAsync(odd.id(), AWAIT_TIMEOUT);
        CompletableFuture<Execution> soundEnd = front.executions().awaitAsync(sound.id(), ofHours(1));

        instances.start(QUICK);

        assertThat(soundEnd)
                .succeedsWithin(AWAIT_TIMEOUT)
                .extracting(Execution::status)
                .isEqualTo(COMPLETED);
        assertThat(instances.database.count("select attempts from work")).isZero();
        instances.database.execute("update execution set status = 'running' where id = ?", odd.id());
        instances.database.advanceClock(ofMinutes(1));
        assertThat(oddEnd.join().status()).isEqualTo(COMPLETED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aConditionOrABatchSourceWhoseAttemptsAllDiedWithTheirInstancesStalls(boolean condition) {
        Workflow<Note> deadly = Workflow.define(
                "deadly",
                1,
                Note.class,
                flow -> condition
                        ? flow.when("odd", note -> runs.incrementAndGet() < 0, odd -> odd.end("odd"))
                                .end("done")
                        : flow.batch(
                                        "all",
                                        QUICK,
                                        (note, cursor) -> {
                                            runs.incrementAndGet();
                                            return ItemPage.of(List.of(note), null);
                                        },
                                        batch -> batch.concurrency(1))
                                .end("done"));
        Execution execution =
                instances.start(instances.builder(deadly).workers(0)).start(deadly, Note.EMPTY);
        instances.database.execute("update work set attempts = 5, token = gen_random_uuid()");
        Fermata fermata = instances.start(deadly);

        assertThat(reach(fermata, execution, STALLED).error().orElseThrow().code())
                .isEqualTo("step-lost");
        assertThat(runs).hasValue(0);
        fermata.executions().retry(execution.id());
        reach(fermata, execution, COMPLETED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLeaseOutlastsACallersTransactionThatHoldsItsExecution(boolean signals) throws Exception {
        Signal<Note> news = Signal.of("news", Note.class);
        Workflow<Note> slow = Workflow.define(
                "slow",
                1,
                Note.class,
                flow -> flow.step("work", note -> {
                            gate.pass();
                            return note;
                        })
                        .when(
                                "listens",
                                note -> false,
                                listening -> listening.awaitSignal(
                                        "hear",
                                        news,
                                        wait -> wait.within(ofHours(1)).onTimeoutFail()))
                        .end("done"));
        Fermata fermata =
                instances.start(instances.builder(slow).lease(ofHours(1)).workers(1));
        Execution execution = fermata.start(slow, Note.EMPTY);
        gate.awaitArrivals(1);
        WorkStore rival = instances
                .closeLater(((StorageFactory) instances.store()).open(AWAIT_TIMEOUT))
                .work();
        Connection caller = instances.transaction();
        Executions joined = fermata.joining(caller).executions();
        if (signals) {
            joined.signal(execution.id(), SignalRequest.of(news, Note.EMPTY));
        } else {
            joined.cancel(execution.id());
        }

        instances.database.advanceClock(ofHours(2));
        eventually(() -> assertThat(
                        instances.database.count("select count(*) from lease_extension where expires_at > clock()"))
                .isPositive());
        caller.rollback();

        assertThat(takeOver(rival)).isEmpty();
        gate.open();
        reach(fermata, execution, COMPLETED);
    }

    @Test
    void aTransactionalStepThatAlwaysLosesItsConnectionRunsOutOfAttempts() {
        Workflow<Note> doomed = transactional("doomed", (note, step) -> {
            runs.incrementAndGet();
            execute(step.connection(), "select pg_terminate_backend(pg_backend_pid())");
            return note;
        });
        Fermata fermata = instances.start(doomed);

        Execution stalled = reach(fermata, fermata.start(doomed, Note.EMPTY), STALLED);

        assertThat(stalled.error().orElseThrow().message()).contains("keeps losing its connection");
        assertThat(runs).hasValue(4);
    }

    @Test
    void connectionsThatAreLostWhileTheDatabaseIsAwayAreNeverCounted() {
        AtomicBoolean away = new AtomicBoolean();
        DataSource real = instances.database.dataSource();
        // Only the step's own thread finds the database away, and only once for each loss.
        ThreadLocal<Boolean> refused = ThreadLocal.withInitial(() -> false);
        DataSource flapping = Reflection.newProxy(DataSource.class, (proxy, method, arguments) -> {
            if (refused.get()) {
                refused.remove();
                away.set(true);
                throw new SQLException("Connection refused", "08001");
            }
            return method.invoke(real, arguments);
        });
        Workflow<Note> unlucky = transactional("unlucky", (note, step) -> {
            if (runs.incrementAndGet() <= 4) {
                refused.set(true);
                execute(step.connection(), "select pg_terminate_backend(pg_backend_pid())");
            }
            return note;
        });
        Fermata fermata = instances.start(on(flapping).register(unlucky).pollInterval(ofSeconds(1)));

        reach(fermata, fermata.start(unlucky, Note.EMPTY), COMPLETED);

        assertThat(away).isTrue();
    }

    @Test
    void onFourConnectionsTransactionalStepsLeaveWorkersAndConnectionsForTheRest() throws Exception {
        CompletableFuture<Fermata> engine = new CompletableFuture<>();
        Workflow<Note> booking = transactional("booking", (note, step) -> {
            gate.pass();
            engine.join().start(QUICK, note);
            return note.mark("attempt " + step.attempt());
        });
        Fermata fermata =
                instances.start(on(pool(4)).register(booking, QUICK).workers(6).pollInterval(ofHours(1)));
        engine.complete(fermata);
        List<Execution> bookings = Stream.generate(() -> fermata.start(booking, Note.EMPTY))
                .limit(20)
                .toList();
        gate.awaitArrivals(1);

        reach(fermata, fermata.start(QUICK, Note.EMPTY), COMPLETED);

        gate.open();
        assertThat(bookings)
                .allSatisfy(each -> assertThat(reach(fermata, each, COMPLETED)
                                .state(Note.class)
                                .marks())
                        .containsExactly("attempt 1"));
    }

    @Test
    void aFrozenInstanceLosesItsLocksAndAStepThatComputesForAsLongKeepsItsTransaction() throws Exception {
        Gate computing = new Gate();
        instances.closeLater((AutoCloseable) computing::open);
        Workflow<Note> slow = transactional("slow", (note, step) -> {
            runs.incrementAndGet();
            execute(step.connection(), "select 1");
            computing.pass();
            execute(step.connection(), "select 2");
            return note;
        });
        Workflow<Note> locking = transactional("locking", (note, step) -> {
            execute(step.connection(), "update " + instances.database.schema() + ".ledger set entry = entry + 1");
            return note;
        });
        Fermata live =
                instances.start(instances.builder(slow).lease(ofSeconds(3)).workers(1));
        Execution computed = live.start(slow, Note.EMPTY);
        computing.awaitArrivals(1);
        instances.database.execute("create table ledger as select 0 as entry");
        UUID suspension =
                live.approvals().request(request(TIMEOUT)).value().suspension().id();
        live.schedules()
                .create(ScheduleSpec.of(
                        "yearly", Timetable.cron("@yearly", ZoneId.of("UTC")), StartRequest.of(slow, Note.EMPTY)));
        Fermata frozen = instances.start(
                on(freezingAtCommit()).register(locking).lease(ofSeconds(3)).workers(1));
        Fermata front = instances.start(instances.builder(locking).workers(0));

        freezing.set(true);
        front.start(locking, Note.EMPTY);
        gate.awaitArrivals(1);
        CompletableFuture<?> pause =
                instances.inBackground(() -> frozen.schedules().pause("yearly"));
        CompletableFuture<ActionResult> approval =
                instances.inBackground(() -> frozen.suspensions().approve(suspension, MANAGER));
        gate.awaitArrivals(2);

        assertThat(live.suspensions().reject(suspension, MANAGER).isAccepted()).isTrue();
        assertThat(live.schedules().pause("yearly", ADMIN).pausedBy()).contains("admin");
        assertThat(instances.database.count("select entry from ledger for update"))
                .isZero();
        computing.open();
        reach(live, computed, COMPLETED);
        assertThat(runs).hasValue(1);
        gate.open();
        assertThat(pause)
                .failsWithin(AWAIT_TIMEOUT)
                .withThrowableThat()
                .withCauseInstanceOf(UnavailableException.class);
        assertThat(approval.exceptionally(unavailable -> null).join())
                .matches(late -> late == null || !late.isAccepted());
    }

    /** What another instance's claim gets of the work whose lease has run out. */
    private List<WorkStore.Claimed> takeOver(WorkStore rival) {
        WorkStore.Quota one = new WorkStore.Quota(1, Map.of(new DefinitionId("slow", 1), 1));
        return rival.claim(one, UUID.randomUUID(), AWAIT_TIMEOUT, true).work();
    }

    private DataSource freezingAtCommit() {
        DataSource real = pool(8);
        return Reflection.newProxy(DataSource.class, (source, called, given) -> {
            if (!called.getName().equals("getConnection")) {
                return called.invoke(real, given);
            }
            Connection connection = real.getConnection();
            return Reflection.newProxy(Connection.class, (proxy, method, arguments) -> {
                boolean commits = method.getName().equals("commit")
                        || (method.getName().equals("prepareStatement") && ((String) arguments[0]).endsWith("commit"));
                if (commits && freezing.get()) {
                    gate.passIgnoringInterrupts();
                }
                try {
                    return method.invoke(connection, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            });
        });
    }

    private HikariDataSource pool(int size) {
        HikariDataSource pool = instances.closeLater(new HikariDataSource());
        pool.setDataSource(instances.database.dataSource());
        pool.setMaximumPoolSize(size);
        return pool;
    }

    private FermataBuilder on(DataSource dataSource) {
        return instances.builder(PostgresStore.on(dataSource).withSchema(instances.database.schema()));
    }

    private static Workflow<Note> transactional(String name, TransactionalStep<Note> step) {
        return Workflow.define(
                name,
                1,
                Note.class,
                flow -> flow.transactionalStep("book", step)
                        .retry(RetryPolicy.attempts(1))
                        .end("done"));
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
