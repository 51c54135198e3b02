package dev.fermata;

import java.util.Map;

/** Whether a node can do its work. */
public interface Health {
    /** True if there are no {@link #problems}. */
    default boolean isReady() {
        return problems().isEmpty();
    }

    /**
     * What is wrong, by the name of the part: {@code database} if it is away, read-only or silent for five seconds, and
     * {@code sweep} and so on for a background job that is failing or stuck. Holds no secrets. Only the names
     * {@code database} and {@code shutdown} are promised; the others may change.
     */
    Map<String, String> problems();

    /**
     * What needs an operator but leaves this node ready: {@code schedules} names those that are overdue, failing or blocked,
     * {@code subscriptions} and {@code messages} what waits for a listener or a binding, {@code smtp} why mail does not
     * get out, {@code versions} those that have live executions and no worker, and {@code steps} the executions for which a worker
     * of this node waits on an attempt that does not stop. All are of any tenant.
     */
    Map<String, String> warnings();
}
