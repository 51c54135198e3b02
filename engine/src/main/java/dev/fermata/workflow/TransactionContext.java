package dev.fermata.workflow;

import java.sql.Connection;

/** What a transactional step is given. */
public interface TransactionContext extends StepContext {
    /**
     * The engine's connection, inside its transaction, until the step returns. It refuses to commit or roll back, and
     * closing it does nothing. Savepoints work.
     */
    Connection connection();
}
