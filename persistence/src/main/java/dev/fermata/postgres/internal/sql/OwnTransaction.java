package dev.fermata.postgres.internal.sql;

import dev.fermata.internal.store.Transaction;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A transaction that the engine began. */
record OwnTransaction(BorrowedConnection borrowed) implements Transaction {
    @Override
    public Connection connection() {
        return borrowed.connection();
    }

    @Override
    public void commit() {
        try {
            connection().commit();
        } catch (SQLException e) {
            throw Errors.translate(e);
        }
    }

    @Override
    public boolean wasLost(Throwable failure) {
        try {
            if (connection().isClosed()) {
                return true;
            } else if (!Errors.stateOf(failure).equals(Errors.READ_ONLY)) {
                return false;
            }
            // The error may have come from another database that the step uses.
            connection().rollback();
            try (Statement statement = connection().createStatement();
                    ResultSet readOnly = statement.executeQuery("show transaction_read_only")) {
                boolean lost = readOnly.next() && readOnly.getString(1).equals("on");
                if (lost) {
                    borrowed.discard();
                }
                return lost;
            }
        } catch (SQLException e) {
            return true;
        }
    }

    @Override
    public void keepAlive() {
        try {
            connection().isValid(0);
        } catch (SQLException ignored) {
            // The transaction's next statement fails in the same way.
        }
    }

    @Override
    public void abort() {
        borrowed.cancelAndDiscard();
    }

    @Override
    public void close() {
        borrowed.close();
    }
}
