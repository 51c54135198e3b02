package dev.fermata;

import java.util.Map;

/** Whether an instance can do its work. */
public interface Health {
    /** True if there are no {@link #problems}. */
    default boolean isReady() {
        return problems().isEmpty();
    }

    /**
     * What is wrong, by the name of the part: {@code database} if it is unreachable, is read-only or has not answered
     * for five seconds, and {@code sweep} and so on for a background job that is failing or stuck. Holds no secrets.
     * Only the names {@code database} and {@code shutdown} are promised; the others may change.
     */
    Map<String, String> problems();

    /**
     * What needs an operator but leaves this instance ready, in any tenant:
     *
     * <ul>
     *   <li>{@code schedules}: those that are overdue, failing or blocked
     *   <li>{@code subscriptions} and {@code messages}: what waits for a listener or a binding
     *   <li>{@code smtp}: why mail cannot be sent
     *   <li>{@code versions}: those that have live executions and no worker
     *   <li>{@code steps}: the executions whose attempt does not stop, and blocks a worker of this instance
     * </ul>
     */
    Map<String, String> warnings();
}
