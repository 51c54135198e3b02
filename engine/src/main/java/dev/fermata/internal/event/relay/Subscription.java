package dev.fermata.internal.event.relay;

import dev.fermata.event.Listener;
import java.util.Set;

/**
 * A listener, and the name under which its events are stored.
 *
 * @param types the types of event that it wants; empty for all
 */
public record Subscription(String name, Listener listener, Set<String> types) {}
