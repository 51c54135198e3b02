package dev.fermata.internal.store;

import dev.fermata.error.UnavailableException;
import java.sql.Connection;

/** A database transaction. Closing it rolls back what was not committed. */
public interface Transaction extends AutoCloseable {
    Connection connection();

    /** If this throws {@link UnavailableException}, the outcome is unknown. */
    void commit();

    /** Whether the failure came from losing this connection or its right to write, not from a statement. */
    boolean wasLost(Throwable failure);

    /**
     * Shows the database that this instance is alive. May be called from another thread, and waits for a running
     * statement.
     */
    void keepAlive();

    /** Cancels the running statement and discards the connection. May be called from another thread. */
    void abort();

    @Override
    void close();
}
