package dev.fermata.postgres.internal.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.postgresql.PGConnection;

/** A pooled connection whose settings are restored when it is returned. */
public final class BorrowedConnection implements AutoCloseable {
    /** The socket timeout, unless the user has chosen one. The driver's default is to wait for ever. */
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    private final Connection connection;
    private final boolean autoCommitBefore;
    private OptionalInt timeoutBefore = OptionalInt.empty();
    private Runnable whenClosed = () -> {};
    private boolean returned;

    private BorrowedConnection(Connection connection, boolean autoCommitBefore) {
        this.connection = connection;
        this.autoCommitBefore = autoCommitBefore;
    }

    static BorrowedConnection from(DataSource dataSource, boolean autoCommit, Duration fallbackTimeout) {
        BorrowedConnection borrowed = null;
        try {
            Connection connection = dataSource.getConnection();
            borrowed = new BorrowedConnection(connection, true);
            borrowed = new BorrowedConnection(connection, connection.getAutoCommit());
            connection.setAutoCommit(autoCommit);
            // Makes a lazy proxy fetch its connection here, where a pool that has none left counts as an outage.
            connection.isWrapperFor(PGConnection.class);
            if (!fallbackTimeout.isZero() && connection.getNetworkTimeout() == 0) {
                borrowed.setTimeout(fallbackTimeout);
            }
            return borrowed;
        } catch (SQLException e) {
            if (borrowed != null) {
                borrowed.close();
            }
            throw Errors.unavailable(e);
        }
    }

    public Connection connection() {
        return connection;
    }

    /** Sets the socket timeout until the connection goes back. Zero means none. */
    void setTimeout(Duration timeout) throws SQLException {
        if (timeoutBefore.isEmpty()) {
            timeoutBefore = OptionalInt.of(connection.getNetworkTimeout());
        }
        connection.setNetworkTimeout(Runnable::run, (int) timeout.toMillis());
    }

    void whenClosed(Runnable task) {
        whenClosed = task;
    }

    /**
     * Stops the running statement, which would otherwise keep its locks, and makes the pool throw the connection away.
     */
    void cancelAndDiscard() {
        try {
            connection.unwrap(PGConnection.class).cancelQuery();
        } catch (SQLException ignored) {
            // The server ends the statement when it finds the connection gone.
        }
        discard();
    }

    /** May be called from another thread. Does nothing once the connection may be someone else's. */
    synchronized void discard() {
        try {
            if (!returned) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException ignored) {
            // It is already broken.
        }
    }

    @Override
    public void close() {
        try (connection) {
            try {
                reset();
            } finally {
                synchronized (this) {
                    returned = true;
                }
                whenClosed.run();
            }
        } catch (SQLException ignored) {
            // The connection is broken, which has rolled back whatever was open.
        }
    }

    private void reset() throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.rollback();
        }
        connection.setAutoCommit(autoCommitBefore);
        if (timeoutBefore.isPresent()) {
            connection.setNetworkTimeout(Runnable::run, timeoutBefore.getAsInt());
        }
    }
}
