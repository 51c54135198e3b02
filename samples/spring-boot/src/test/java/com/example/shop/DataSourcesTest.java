package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The kinds of data source that Spring applications have. Each works, or is refused when the instance starts. */
class DataSourcesTest {
    private static final String URL = Databases.newUrl();
    private static final Workflow<String> ECHO = Workflow.define(
            "echo",
            1,
            String.class,
            flow -> flow.transactionalStep("echo", (text, context) -> text).end("done"));

    private final HikariDataSource pool = new HikariDataSource();

    DataSourcesTest() {
        pool.setJdbcUrl(URL);
    }

    @AfterEach
    void closePool() {
        pool.close();
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, false"})
    void aLazyProxyAndAPoolWithoutAutoCommitWork(boolean lazy, boolean autoCommit) {
        pool.setAutoCommit(autoCommit);
        String key = UUID.randomUUID().toString();
        DataSource source = lazy ? new LazyConnectionDataSourceProxy(pool) : pool;
        TransactionTemplate transaction = new TransactionTemplate(new JdbcTransactionManager(source));

        try (Fermata fermata = start(source)) {
            UUID joined = transaction.execute(status -> fermata.joining(DataSourceUtils.getConnection(source))
                    .start(ECHO, "joined")
                    .id());
            UUID apart = transaction.execute(status -> {
                status.setRollbackOnly();
                fermata.joining(DataSourceUtils.getConnection(source)).start(ECHO, key, "rolled back");
                return fermata.start(ECHO, "apart").id();
            });
            UUID keyIsFree = fermata.start(ECHO, key, "again").id();

            for (UUID id : new UUID[] {joined, apart, keyIsFree}) {
                assertThat(fermata.executions()
                                .await(id, Duration.ofSeconds(60))
                                .outcome())
                        .contains("done");
            }
            assertThat(fermata.health().problems()).isEmpty();
        }
    }

    @Test
    void anEmptyPoolBehindALazyProxyIsAnOutage() throws SQLException {
        pool.setMaximumPoolSize(4);
        pool.setConnectionTimeout(250);
        PostgresStore store = PostgresStore.on(new LazyConnectionDataSourceProxy(pool));

        try (Fermata fermata = Fermata.builder(store.withoutListenNotify()).start();
                Connection first = pool.getConnection();
                Connection second = pool.getConnection();
                Connection third = pool.getConnection();
                Connection fourth = pool.getConnection()) {
            assertThatThrownBy(() -> fermata.executions().find(UUID.randomUUID()))
                    .isInstanceOf(UnavailableException.class);
        }
    }

    @Test
    void aTransactionAwareProxyIsRefusedEvenInsideAnotherProxy() {
        DataSource aware = new TransactionAwareDataSourceProxy(pool);

        assertRefused(aware, "the proxy's target");
        assertRefused(new LazyConnectionDataSourceProxy(aware), "the proxy's target");
    }

    @Test
    void aReadOnlyPoolIsRefused() {
        pool.setReadOnly(true);

        assertRefused(pool, "read-only");
    }

    @Test
    void aSerializablePoolIsRefused() {
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");

        assertRefused(new LazyConnectionDataSourceProxy(pool), "READ COMMITTED");
    }

    private static void assertRefused(DataSource source, String reason) {
        assertThatThrownBy(() -> start(source).close())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
    }

    private static Fermata start(DataSource source) {
        return Fermata.builder(PostgresStore.on(source)).register(ECHO).start();
    }
}
