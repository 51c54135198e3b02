package com.example.shop.fermata;

import dev.fermata.workflow.TransactionalStep;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.stereotype.Component;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Shows Spring the transaction of a transactional step. */
@Component
public class StepTransactions {
    private final DataSource dataSource;

    StepTransactions(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    /**
     * While the step runs, {@code JdbcClient}, {@code JdbcTemplate} and {@code @Transactional} methods on its thread use
     * its connection. Without this they would take another from the pool, and commit on every attempt.
     */
    public <S> TransactionalStep<S> around(TransactionalStep<S> step) {
        return (state, context) -> {
            ConnectionHolder holder = new ConnectionHolder(context.connection(), true);
            TransactionSynchronizationManager.bindResource(dataSource, holder);
            try {
                S next = step.run(state, context);
                if (holder.isRollbackOnly()) {
                    throw new UnexpectedRollbackException("A @Transactional method failed, and the step went on.");
                }
                return next;
            } finally {
                TransactionSynchronizationManager.unbindResource(dataSource);
            }
        };
    }
}
