package dev.fermata.internal.execution.transition;

import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a move needs to know about two versions, as data.
 *
 * @param renamed new names by old ones; any other node keeps its name
 * @param waits the new version's approvals and waits for signals, outside parallel branches
 * @param undoable the new version's steps that have an undo
 */
public record MovePlan(
        DefinitionId from,
        DefinitionId to,
        Map<String, String> renamed,
        Map<String, Wait> waits,
        Set<String> undoable) {
    /** A node at which an execution can be suspended. It is an approval if it has no signal. */
    public record Wait(@Nullable String signal, SuspensionDefinition.Paths paths) {}

    public String newNameOf(String node) {
        return renamed.getOrDefault(node, node);
    }
}
