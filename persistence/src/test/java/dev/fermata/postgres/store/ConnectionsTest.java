package dev.fermata.postgres.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.MixedLoad;
import dev.fermata.postgres.fixture.PgBouncer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The whole engine on few connections, and on connections that keep no session. */
class ConnectionsTest {
    private static final int ORDERS_OF_EACH_KIND = 10;

    /** All that a session could have been left with. */
    private static final String SESSION = """
            select concat_ws(' ', current_setting('search_path'), current_setting('role'),
                current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout'),
                current_setting('synchronous_commit'), current_setting('enable_seqscan'),
                (select count(*) from pg_prepared_statements), (select count(*) from pg_listening_channels()),
                (select count(*) from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()))""";

    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @TempDir
    Path folder;

    private final MixedLoad load = new MixedLoad(instances.database);

    @Test
    void fourConnectionsThatTheApplicationSharesAreEnough() throws SQLException {
        DataSource pool = pool(instances.database.jdbcUrl());

        work(List.of(instances.start(load.configure(instances.builder(storeOn(pool))))), pool);
    }

    @Test
    void twoInstancesMigrateAndWorkBehindPgBouncerAndLeaveNothingInItsSessions() throws Exception {
        String url = pooler().jdbcUrl();
        List<String> before = sessions(url);
        DataSource pool = pool(url + "&prepareThreshold=0");

        List<CompletableFuture<Fermata>> starting = Stream.of(
                        instances.store(url).withPoolSize(4), storeOn(pool))
                .map(store -> instances.inBackground(load.configure(instances.builder(store))::start))
                .toList();
        List<Fermata> both = starting.stream()
                .map(CompletableFuture::join)
                .map(instances::closeLater)
                .toList();
        work(both, pool);
        both.forEach(Fermata::close);
        instances
                .start(instances.builder(instances.store(url).withoutMigration()))
                .close();

        assertThat(sessions(url)).isEqualTo(before);
    }

    @Test
    void anApplicationsPoolThatPreparesStatementsBehindPgBouncerIsRefused() throws IOException {
        PostgresStore store = storeOn(pool(pooler().jdbcUrl()));

        assertThatThrownBy(() -> instances.builder(store).start())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("Add prepareThreshold=0");
    }

    @Test
    void aStricterDefaultIsolationBehindPgBouncerIsRefused() throws IOException {
        String name = instances.database.schema();
        instances.database.execute("create database " + name);
        instances.closeLater(() -> instances.database.execute("drop database " + name + " with (force)"));
        instances.database.execute("alter database " + name + " set default_transaction_isolation = 'serializable'");
        PgBouncer pooler = instances.closeLater(
                PgBouncer.start(instances.database.jdbcUrl().replaceFirst("/[^/?]*\\?", "/" + name + "?"), folder));

        assertThatThrownBy(() ->
                        instances.builder(instances.store(pooler.jdbcUrl())).start())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("SET default_transaction_isolation");
    }

    private void work(List<Fermata> cluster, DataSource pool) throws SQLException {
        load.createLedger();
        // The steps queue up behind this lock, until there are more of them than connections.
        Connection gate = instances.transaction();
        try (Statement statement = gate.createStatement()) {
            statement.execute("lock table ledger");
        }
        for (int i = 0; i < ORDERS_OF_EACH_KIND; i++) {
            Fermata instance = cluster.get(i % cluster.size());
            load.start(instance);
            load.startByMessage();
            try (Connection connection = pool.getConnection()) {
                load.startJoining(instance, connection);
            }
        }
        instances.database.awaitBlockedBy(gate);
        gate.rollback();

        load.finish(cluster.get(0), 3 * ORDERS_OF_EACH_KIND);
        assertThat(instances.database.count("select count(*) from history where type = 'step.failed'"))
                .isZero();
    }

    private PgBouncer pooler() throws IOException {
        return instances.closeLater(PgBouncer.start(instances.database.jdbcUrl(), folder));
    }

    private DataSource pool(String jdbcUrl) {
        HikariDataSource pool = instances.closeLater(new HikariDataSource());
        pool.setJdbcUrl(jdbcUrl);
        pool.setMaximumPoolSize(4);
        return pool;
    }

    private PostgresStore storeOn(DataSource pool) {
        return PostgresStore.on(pool).withSchema(instances.database.schema());
    }

    /** Holds all of the pooler's sessions at once, which also makes it open them. */
    private static List<String> sessions(String url) throws SQLException {
        List<Connection> held = new ArrayList<>();
        List<String> found = new ArrayList<>();
        try {
            while (held.size() < PgBouncer.SESSIONS) {
                Connection connection = DriverManager.getConnection(url + "&prepareThreshold=0");
                held.add(connection);
                connection.setAutoCommit(false);
                try (Statement statement = connection.createStatement();
                        ResultSet row = statement.executeQuery(SESSION)) {
                    row.next();
                    found.add(row.getString(1));
                }
            }
            return found;
        } finally {
            for (Connection connection : held) {
                try (connection) {
                    connection.rollback();
                }
            }
        }
    }
}
