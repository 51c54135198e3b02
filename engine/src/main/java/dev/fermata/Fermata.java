package dev.fermata;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.instance.assembly.EngineBuilder;
import dev.fermata.suspension.SweepResult;

/**
 * A running node of the engine, which is also the {@linkplain Tenant#DEFAULT default} tenant's view of it. Any number
 * of nodes can share a database. Thread-safe; an application needs one.
 */
public interface Fermata extends Tenant, AutoCloseable {
    /**
     * Begins to set up a node. Nothing connects until {@link FermataBuilder#start}.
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

    /** Expires every tenant's overdue suspensions now, oldest first. Safe beside any other sweep. */
    SweepResult sweep();

    /**
     * Applies the {@linkplain FermataBuilder#retention retention} now, for a process that does not stay long enough to
     * do so by itself. Does nothing without one. Safe beside any other purge.
     *
     * @return how many executions this call deleted
     */
    long purge();

    /**
     * Removes a subscription and its undelivered events. Until then events are kept for it, even if no node listens.
     *
     * @return false if there was none of that name
     */
    boolean unsubscribe(String name);

    /** Asks the database and this node's background jobs how they are. Never throws. */
    Health health();

    /**
     * False if only a restart is likely to help: one of this node's background jobs has hung, or has met nothing but
     * {@link Error}s, for two minutes. It does not ask the database, and stays true in an outage.
     */
    boolean isLive();

    /**
     * Takes no more work, lets running steps finish within the {@linkplain FermataBuilder#shutdownGrace grace}, then
     * interrupts the rest and hands them to other nodes without using up an attempt. Closing twice does nothing.
     */
    @Override
    void close();
}
