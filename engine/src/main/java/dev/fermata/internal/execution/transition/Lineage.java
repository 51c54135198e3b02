package dev.fermata.internal.execution.transition;

import java.util.UUID;

/**
 * A child execution's place under its parent.
 *
 * @param pass tells this visit of the parent to the node from others
 * @param branch whether it is a parallel branch, and so walks part of its parent's own graph
 */
public record Lineage(UUID parentId, String node, int pass, int position, boolean branch) {}
