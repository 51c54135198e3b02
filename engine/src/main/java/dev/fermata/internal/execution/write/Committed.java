package dev.fermata.internal.execution.write;

import dev.fermata.internal.execution.transition.Change;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * What one transaction has just committed.
 *
 * @param subscriptions those that received events
 * @param notBefore a {@link System#nanoTime} from before the commit became visible
 */
public record Committed(Instant now, List<Change> changes, Set<String> subscriptions, long notBefore) {}
