package dev.fermata.testsupport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultProxyTest {
    private final TestDatabase database = TestDatabase.create();
    private final FaultProxy proxy = FaultProxy.to(database);

    @BeforeEach
    void migrate() {
        database.execute("create schema " + database.schema() + "; create table note (text text)");
    }

    @AfterEach
    void drop() {
        proxy.close();
        database.close();
    }

    @Test
    void cutDropsOpenConnectionsAndRefusesNewOnesUntilRestored() throws Exception {
        try (Connection open = connect()) {
            proxy.cut();
            assertThatThrownBy(() -> insert(open)).isInstanceOf(SQLException.class);
            assertThatThrownBy(this::connect).isInstanceOf(SQLException.class);
        }
        proxy.restore();
        try (Connection fresh = connect()) {
            insert(fresh);
        }
        assertThat(database.count("select count(*) from note")).isOne();
    }

    // After a few commits the driver sends only the name of a prepared statement.
    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void oneCommitTakesEffectThoughItsReplyIsLost(int earlierCommits) throws Exception {
        try (Connection connection = connect()) {
            connection.setAutoCommit(false);
            for (int i = 0; i < earlierCommits; i++) {
                insert(connection);
                connection.commit();
            }
            CompletableFuture<Void> lost = proxy.loseNextCommitReply();
            insert(connection);
            assertThat(lost).isNotDone();

            assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
            lost.get(60, SECONDS);
            assertThat(database.count("select count(*) from note")).isEqualTo(earlierCommits + 1);
        }
        try (Connection next = connect()) {
            next.setAutoCommit(false);
            insert(next);
            next.commit();
        }
        assertThat(database.count("select count(*) from note")).isEqualTo(earlierCommits + 2);
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(proxy.jdbcUrl());
    }

    private void insert(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("insert into " + database.schema() + ".note values ('COMMIT') returning text");
        }
    }
}
