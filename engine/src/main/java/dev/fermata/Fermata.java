package dev.fermata;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.instance.assembly.EngineBuilder;
import dev.fermata.suspension.SweepResult;

/**
 * A running instance of the engine, which is also the {@linkplain Tenant#DEFAULT default} tenant's view of it. Any
 * number of instances can share a database. Thread-safe; an application needs one.
 */
public interface Fermata extends Tenant, AutoCloseable {
    /**
     * Starts configuring an instance. Nothing connects until {@link FermataBuilder#start}.
     *
     * @throws InvalidInputException if the store is not one of Fermata's own
     */
    static FermataBuilder builder(Store store) {
        return new EngineBuilder(store);
    }

    /**
     * Another tenant's view. Tenants need no setting up.
     *
     * @throws InvalidInputException if the name is empty or longer than 255 bytes
     */
    Tenant tenant(String name);

    /** Expires every tenant's overdue suspensions now, oldest first. It is safe to run while other sweeps do. */
    SweepResult sweep();

    /**
     * Applies the {@linkplain FermataBuilder#retention retention} now, for a process that does not run long enough to
     * do so by itself. Does nothing without one. It is safe to run while other purges do.
     *
     * @return how many executions this call deleted
     */
    long purge();

    /**
     * Removes a subscription and its undelivered events. Until then events are kept for it, even if no instance
     * listens.
     *
     * @return false if there was none of that name
     */
    boolean unsubscribe(String name);

    /** Checks the database and this instance's background jobs. Never throws. */
    Health health();

    /**
     * False if only a restart is likely to help: one of this instance's background jobs has hung, or has thrown nothing
     * but {@link Error}s, for two minutes. It does not ask the database, and stays true in an outage.
     */
    boolean isLive();

    /**
     * Takes no more work, lets running steps finish within the {@linkplain FermataBuilder#shutdownGrace grace period},
     * then interrupts the rest and hands them to other instances without using up an attempt. Closing twice does
     * nothing.
     */
    @Override
    void close();
}
