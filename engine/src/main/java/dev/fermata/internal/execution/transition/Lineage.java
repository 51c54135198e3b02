package dev.fermata.internal.execution.transition;

import java.util.UUID;

/**
 * A child execution's place under its parent.
 *
 * @param pass distinguishes this visit to the node from the parent's other visits
 * @param branch whether it is a parallel branch, and so runs part of its parent's own graph
 */
public record Lineage(UUID parentId, String node, int pass, int position, boolean branch) {}
