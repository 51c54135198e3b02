package dev.fermata.postgres.internal.sql;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.store.Transaction;
import java.sql.Connection;
import java.sql.SQLException;

/** The caller's own transaction. Only the caller ends it. */
public record JoinedTransaction(Connection connection) implements Transaction {
    public static Transaction on(Connection connection) {
        JoinedTransaction joined = new JoinedTransaction(connection);
        try {
            Database.requireReadCommitted(joined.connection(), text("store.connectionIsolation"));
        } catch (SQLException e) {
            throw Errors.translate(e);
        }
        return joined;
    }

    /**
     * A read-only transaction is the caller's mistake, whereas a read-only database is an outage that can be retried.
     */
    static void requireWritable(Connection connection) {
        try {
            if (connection.isReadOnly()) {
                throw new InvalidInputException(text("store.joinedReadOnly"));
            }
        } catch (SQLException e) {
            throw Errors.translate(e);
        }
    }

    /** Checks on each use, since with auto-commit each statement of a transition would commit by itself. */
    @Override
    public Connection connection() {
        try {
            if (connection.getAutoCommit()) {
                throw new InvalidInputException(text("store.autoCommit"));
            }
        } catch (SQLException e) {
            throw Errors.translate(e);
        }
        return connection;
    }

    @Override
    public void commit() {
        throw new IllegalStateException("Only the caller commits their transaction");
    }

    @Override
    public boolean wasLost(Throwable failure) {
        return false;
    }

    @Override
    public void keepAlive() {}

    @Override
    public void abort() {}

    @Override
    public void close() {}
}
