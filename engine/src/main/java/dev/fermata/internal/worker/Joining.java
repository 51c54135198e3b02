package dev.fermata.internal.worker;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.JoinNode;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.FailureCodes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges a node's ended children into the state, in their order, and finds where that leads. */
final class Joining<S> {
    private static final int CHILDREN_AT_A_TIME = 32;

    private final JoinNode<S> node;

    private S state;
    private @Nullable Exit detour;
    private JoinNode.@Nullable Ended firstFailed;
    private JoinNode.@Nullable Ended firstCancelled;

    Joining(JoinNode<S> node, S state) {
        this.node = node;
        this.state = state;
    }

    void mergeAll(QueryStore queries, ExecutionRow parent) {
        int pass = requireNonNull(parent.agenda().fans().get(node.name())).pass();
        List<ExecutionRow> children;
        int from = 0;
        do {
            children = queries.children(parent.id(), pass, from, CHILDREN_AT_A_TIME);
            children.forEach(this::merge);
            from += children.size();
        } while (children.size() == CHILDREN_AT_A_TIME);
    }

    S state() {
        return state;
    }

    /** A failure outweighs a detour, and a detour explains the cancellations that it caused. */
    Exit exit() {
        JoinNode.Ended blamed = firstFailed != null || detour != null ? firstFailed : firstCancelled;
        if (blamed == null) {
            return detour == null ? node.next() : detour;
        }
        Exit path = node.onFailure().path();
        String how = blamed.error() == null ? "was cancelled." : "failed with " + blamed.error();
        String message = Text.fit("Child execution " + blamed.id() + " " + how, Limits.ERROR_CHARACTERS);
        return path != null ? path : new Exit.Fail(Failure.of(FailureCodes.CHILD_FAILED, message));
    }

    private void merge(ExecutionRow row) {
        int position = requireNonNull(row.origin().lineage()).position();
        JoinNode.Ended child = new JoinNode.Ended(row.id(), position, row.state(), row.outcome(), row.error());
        state = node.merge(state, child);
        if (row.status() == ExecutionStatus.FAILED && firstFailed == null) {
            firstFailed = child;
        } else if (row.status() == ExecutionStatus.CANCELLED && firstCancelled == null) {
            firstCancelled = child;
        } else if (detour == null) {
            detour = node.detour(child).orElse(null);
        }
    }
}
