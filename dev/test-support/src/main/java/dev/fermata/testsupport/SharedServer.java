package dev.fermata.testsupport;

import dev.fermata.embedded.LocalPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * The PostgreSQL that all tests of a JVM share: the one named by the environment variable
 * {@code FERMATA_TEST_JDBC_URL}, or else a temporary one.
 */
final class SharedServer {
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private static @Nullable SharedServer instance;

    private final String jdbcUrl;
    private final boolean temporary;

    /** Tests poll with their queries, and a new session costs the server far more than such a query does. */
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    private SharedServer(String jdbcUrl, boolean temporary) {
        this.jdbcUrl = jdbcUrl;
        this.temporary = temporary;
    }

    static synchronized SharedServer get() {
        if (instance == null) {
            String given = System.getenv("FERMATA_TEST_JDBC_URL");
            instance = given == null || given.isBlank()
                    ? new SharedServer(LocalPostgres.startTemporary().jdbcUrl(), true)
                    : new SharedServer(given, false);
        }
        return instance;
    }

    String jdbcUrl() {
        return jdbcUrl;
    }

    boolean isTemporary() {
        return temporary;
    }

    PGSimpleDataSource newDataSource() {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUrl(jdbcUrl);
        return dataSource;
    }

    /** Runs the work in auto-commit mode, on a session that has the schema as its search path and no other state. */
    <T> T inSchema(String schema, Work<T> work) throws SQLException {
        Connection connection = borrow();
        boolean reusable = false;
        try (Statement statement = connection.createStatement()) {
            connection.setSchema(schema);
            T result = work.on(connection);
            statement.execute("discard all");
            reusable = true;
            return result;
        } finally {
            if (reusable) {
                idle.push(connection);
            } else {
                connection.close();
            }
        }
    }

    private Connection borrow() throws SQLException {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            // Some tests end other sessions on purpose.
            if (connection.isValid(0)) {
                return connection;
            }
            connection.close();
        }
        return newDataSource().getConnection();
    }
}
