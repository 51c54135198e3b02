package com.example.shop.fermata;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** Runs every {@link Workflow} bean, from when all beans are ready until before the first is destroyed. */
@Component
public class FermataInstance implements SmartLifecycle {
    private final DataSource dataSource;
    private final ObjectProvider<Workflow<?>> workflows;
    private volatile @Nullable Fermata fermata;

    /** The workflows are looked up at the start, so that a step's bean may depend on this one. */
    FermataInstance(DataSource dataSource, ObjectProvider<Workflow<?>> workflows) {
        this.dataSource = dataSource;
        this.workflows = workflows;
    }

    /** The instance. What you change through it commits at once, whatever becomes of a transaction around the call. */
    public Fermata get() {
        Fermata started = fermata;
        if (started == null) {
            throw new IllegalStateException("Fermata runs only while the application context does.");
        }
        return started;
    }

    /** The instance inside the current transaction, which commits or rolls back what you change through it. */
    public Tenant inTransaction() {
        Assert.state(
                TransactionSynchronizationManager.isActualTransactionActive(),
                "There is no transaction to join. Call this from a @Transactional method.");
        // example: docs/guides/spring-boot.md
        return get().joining(DataSourceUtils.getConnection(dataSource));
        // end of example
    }

    @Override
    public void start() {
        // example: docs/guides/spring-boot.md
        FermataBuilder builder = Fermata.builder(PostgresStore.on(dataSource)).shutdownGrace(Duration.ofSeconds(20));
        workflows.forEach(builder::register);
        fermata = builder.start();
        // end of example
    }

    @Override
    public void stop() {
        // Steps that finish within the grace may still call get().
        get().close();
        fermata = null;
    }

    @Override
    public boolean isRunning() {
        return fermata != null;
    }

    /** Starts before the web server, message listeners and schedulers, which call it, and stops after them. */
    @Override
    public int getPhase() {
        return 0;
    }
}
