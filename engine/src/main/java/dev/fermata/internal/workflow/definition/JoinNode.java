package dev.fermata.internal.workflow.definition;

import dev.fermata.execution.Failure;
import dev.fermata.internal.json.StoredValue;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Starts child executions all at once, and merges their results when all have ended. */
public sealed interface JoinNode<S> extends Node<S> permits ParallelNode, ForEachNode {
    /** A child to start. */
    record ChildStart(DefinitionId definition, String node, String state) {}

    /** A child that has ended. It has an outcome if it completed, and an error if it failed. */
    record Ended(
            UUID id,
            int position,
            String state,
            @Nullable String outcome,
            @Nullable Failure error) {}

    /** What happens when a child fails. */
    record OnFailure(boolean failFast, @Nullable Exit path) {}

    List<ChildStart> childStarts(DefinitionId parent, StoredValue<S> state);

    /** The class of its children's states. */
    Class<?> childType();

    S merge(S state, Ended child);

    OnFailure onFailure();

    Exit next();

    /** The exit that replaces {@link #next} because of this child's outcome, if any. */
    default Optional<Exit> detour(Ended child) {
        return Optional.empty();
    }
}
