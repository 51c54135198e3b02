package dev.fermata.postgres.internal.connection;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** A pooler such as PgBouncer, behind which each transaction may run in another session. */
final class Pooler {
    private Pooler() {}

    /** A pooler reports an invented process id at login, since it has not yet chosen a server process. */
    static boolean isPresent(Connection connection) throws SQLException {
        if (!connection.isWrapperFor(PGConnection.class)) {
            return false;
        }
        int reported = connection.unwrap(PGConnection.class).getBackendPID();
        return !queryValue(connection, "select pg_backend_pid()").equals(String.valueOf(reported));
    }

    static boolean preparesOnServer(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getPrepareThreshold() != 0;
    }

    /** A connection's own setting reaches one session only, so the level must be every session's default. */
    static void requireReadCommitted(Connection connection) throws SQLException {
        String level = queryValue(
                connection, "select reset_val from pg_settings where name = 'default_transaction_isolation'");
        if (!level.startsWith("read ")) {
            throw new InvalidInputException(text("store.poolerIsolation", level));
        }
    }

    static String queryValue(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }
}
