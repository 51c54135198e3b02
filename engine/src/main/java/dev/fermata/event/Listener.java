package dev.fermata.event;

/**
 * Receives committed events, at least once and in order within an execution.
 *
 * <p>It is called from several threads at once, for different executions, and outside any transaction. A call
 * has no timeout. A call that hangs delays its own execution's later events, and soon counts as failing.
 */
@FunctionalInterface
public interface Listener {
    /**
     * Handles one event.
     *
     * @throws Exception to have it delivered again after a back-off. Only this execution's later events wait for it.
     */
    void on(Event event) throws Exception;
}
