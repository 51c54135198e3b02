package dev.fermata.internal.event.relay;

import dev.fermata.event.Listener;
import java.util.Set;

/**
 * A listener under its durable name.
 *
 * @param types the types of event that it wants; empty for all
 */
public record Subscription(String name, Listener listener, Set<String> types) {}
