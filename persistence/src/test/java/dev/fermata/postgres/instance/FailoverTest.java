package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.Transaction;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.testsupport.FaultProxy;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** A primary that goes away without closing its connections. */
class FailoverTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final FaultProxy proxy = instances.closeLater(FaultProxy.to(instances.database));

    @ParameterizedTest(name = "in the commit: {0}")
    @ValueSource(booleans = {false, true})
    void aTransactionalStepWhoseConnectionFallsSilentRunsAgainWithoutUsingUpAnAttempt(boolean inCommit) {
        List<Integer> attempts = new CopyOnWriteArrayList<>();
        Workflow<Note> booking = Workflow.define(
                "booking",
                1,
                Note.class,
                flow -> flow.transactionalStep("book", (note, step) -> {
                            attempts.add(step.attempt());
                            execute(
                                    step.connection(),
                                    "insert into " + instances.database.schema() + ".booked values (1)");
                            if (attempts.size() == 1) {
                                proxy.silence(serverSidePort(step.connection()));
                            }
                            if (!inCommit) {
                                execute(step.connection(), "select 1");
                            }
                            return note;
                        })
                        .retry(RetryPolicy.attempts(1))
                        .end("done"));
        Fermata fermata = instances.start(instances
                .builder(instances.store(proxy.jdbcUrl()))
                .register(booking)
                .lease(ofSeconds(3)));
        instances.database.execute("create table booked (id int)");

        reach(fermata, fermata.start(booking, Note.EMPTY), COMPLETED);

        assertThat(attempts).containsExactly(1, 1);
        assertThat(instances.database.count("select count(*) from booked")).isOne();
    }

    @Test
    void aStepsStatementMayOutlastTheSocketTimeoutWhileItsSessionIsAlive() throws SQLException {
        AtomicInteger runs = new AtomicInteger();
        String lock = "select pg_advisory_xact_lock(hashtext('" + instances.database.schema() + "'))";
        Workflow<Note> patient = Workflow.define(
                "patient",
                1,
                Note.class,
                flow -> flow.transactionalStep("wait", (note, step) -> {
                            runs.incrementAndGet();
                            execute(step.connection(), lock);
                            return note;
                        })
                        .end("done"));
        Fermata fermata = instances.start(instances
                .builder(instances.store(proxy.jdbcUrl() + "&socketTimeout=2"))
                .register(patient)
                .lease(ofSeconds(3)));
        Connection holder = instances.transaction();
        execute(holder, lock);

        Execution execution = fermata.start(patient, Note.EMPTY);
        eventually(() -> assertThat(instances.database.count(
                        "select count(*) from pg_stat_activity where query = ? and wait_event = 'advisory'"
                                + " and query_start < now() - interval '2.2 seconds'",
                        lock))
                .isOne());
        holder.rollback();

        reach(fermata, execution, COMPLETED);
        assertThat(runs).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void anApplicationsPoolWithoutASocketTimeoutHasOneWhileFermataUsesIt(int seconds) throws SQLException {
        HikariDataSource pool = instances.closeLater(new HikariDataSource());
        pool.setJdbcUrl(proxy.jdbcUrl() + "&socketTimeout=" + seconds);
        StorageFactory store = (StorageFactory) PostgresStore.on(pool).withSchema(instances.database.schema());
        Connection physical;

        try (Storage storage = store.open(Instances.AWAIT_TIMEOUT);
                Transaction transaction = storage.begin()) {
            physical = (Connection) transaction.connection().unwrap(PGConnection.class);
            assertThat(physical.getNetworkTimeout()).isEqualTo(seconds == 0 ? 30_000 : seconds * 1000);
        }

        assertThat(physical.getNetworkTimeout()).isEqualTo(seconds * 1000);
    }

    private static int serverSidePort(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select inet_client_port()")) {
            row.next();
            return row.getInt(1);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
