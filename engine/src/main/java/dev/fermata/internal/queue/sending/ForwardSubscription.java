package dev.fermata.internal.queue.sending;

import dev.fermata.queue.adapter.QueueDestination;
import java.util.Set;

/**
 * A subscription whose events go to a queue.
 *
 * @param types the types of event that it wants; empty for all
 */
public record ForwardSubscription(String name, QueueDestination destination, Set<String> types) {}
