package dev.fermata.internal.addon.shared;

/**
 * A subscription that has failed to take events.
 *
 * @param executions how many have an event that is held up, counted up to {@link #MOST_COUNTED}
 * @param error that of the latest attempt
 */
public record FailingSubscription(String subscription, int executions, String error) {
    public static final int MOST_COUNTED = 1_000;
}
