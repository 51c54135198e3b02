package dev.fermata.internal.execution.write;

import dev.fermata.internal.execution.transition.Change;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * What one transaction has just committed.
 *
 * @param subscriptions those that got events
 * @param notBefore a {@link System#nanoTime} at which nobody could see it yet
 */
public record Committed(Instant now, List<Change> changes, Set<String> subscriptions, long notBefore) {}
