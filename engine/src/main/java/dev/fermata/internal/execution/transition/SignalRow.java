package dev.fermata.internal.execution.transition;

import org.jspecify.annotations.Nullable;

/**
 * A signal that an execution has received.
 *
 * @param seq the number of the event that recorded its arrival
 * @param payload null if it was not read, because this transition cannot consume it
 */
public record SignalRow(
        int seq, String name, String key, @Nullable String payload, boolean consumed) {}
