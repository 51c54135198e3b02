package dev.fermata.postgres.internal.connection;

import dev.fermata.error.InvalidInputException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** A pooler such as PgBouncer, behind which each transaction may run in another session. */
final class Pooler {
    private Pooler() {}

    /** A pooler makes up the process id that it tells its client, since it has yet to choose the process. */
    static boolean isBetween(Connection connection) throws SQLException {
        if (!connection.isWrapperFor(PGConnection.class)) {
            return false;
        }
        int told = connection.unwrap(PGConnection.class).getBackendPID();
        return !ask(connection, "select pg_backend_pid()").equals(String.valueOf(told));
    }

    static boolean preparesOnServer(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getPrepareThreshold() != 0;
    }

    /** What a connection asks for reaches one session only, so the level must be every session's default. */
    static void requireReadCommitted(Connection connection) throws SQLException {
        String level =
                ask(connection, "select reset_val from pg_settings where name = 'default_transaction_isolation'");
        if (!level.startsWith("read ")) {
            throw new InvalidInputException("Behind a pooler, READ COMMITTED must be the default isolation level, but"
                    + " that is " + level + ". Run ALTER ROLE ... SET default_transaction_isolation = 'read committed'"
                    + " for Fermata's user, and have the pooler reconnect.");
        }
    }

    static String ask(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }
}
