package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.FailureCodes;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.ParallelNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges a node's ended children into the state, in their order, and finds where that leads. */
final class ChildMerger<S> {
    /** The position to leave out in order to merge every child. */
    static final int NO_CHILD = -1;

    private static final int CHILDREN_AT_A_TIME = 32;

    private final JoinNode<S> node;

    /** Where branches went on to, by the outcome that says so. */
    private final Map<String, Exit> goTos = new LinkedHashMap<>();

    private final Set<Map.Entry<String, String>> unknownToParent;

    private S state;
    private @Nullable Exit firstEnd;
    private JoinNode.@Nullable Ended firstFailed;
    private JoinNode.@Nullable Ended firstCancelled;

    ChildMerger(JoinNode<S> node, StoredState<S> parent) {
        this.node = node;
        this.state = parent.read();
        this.unknownToParent = Set.copyOf(parent.value().unknownFields());
    }

    ChildMerger<S> mergeAllBut(int position, QueryStore queries, ExecutionRow parent) {
        int pass = requireNonNull(parent.agenda().fans().get(node.name())).pass();
        ResultPage<ExecutionRow> children;
        int from = 0;
        do {
            children = queries.children(parent.id(), pass, from, CHILDREN_AT_A_TIME);
            children.items().stream()
                    .filter(child -> requireNonNull(child.origin().lineage()).position() != position)
                    .forEach(this::merge);
            from += children.items().size();
        } while (children.next().isPresent());
        return this;
    }

    S state() {
        return state;
    }

    /**
     * No branch can lead on past another's objection. A failure without a path outweighs everything, an end outweighs
     * every way on, and the execution takes a way on only if there is no other.
     */
    Exit exit() {
        JoinNode.Ended blamed = blamed();
        Map<String, Exit> waysOn = new LinkedHashMap<>(goTos);
        if (blamed != null) {
            Exit path = node.onFailure().path();
            if (path == null) {
                String how = blamed.error() == null ? "was cancelled." : "failed with " + blamed.error();
                return fail(FailureCodes.CHILD_FAILED, "Child execution " + blamed.id() + " " + how);
            }
            waysOn.put("(the failure path)", path);
        }
        if (firstEnd != null) {
            return firstEnd;
        } else if (Set.copyOf(waysOn.values()).size() > 1) {
            return fail(
                    FailureCodes.BRANCHES_DISAGREE,
                    "The branches of " + Text.quote(node.name()) + " lead different ways: "
                            + String.join(", ", waysOn.keySet()) + ". Merge their results, and choose with when.");
        }
        return waysOn.values().stream().findFirst().orElse(node.next());
    }

    /** A branch that leaves explains the cancellations that it caused, and only under fail-fast does it cause any. */
    private JoinNode.@Nullable Ended blamed() {
        boolean explained = node.onFailure().failFast() && (firstEnd != null || !goTos.isEmpty());
        return firstFailed != null || explained ? firstFailed : firstCancelled;
    }

    private void merge(ExecutionRow row) {
        int position = requireNonNull(row.origin().lineage()).position();
        JoinNode.Ended child = new JoinNode.Ended(row.id(), position, row.state(), row.outcome(), row.error());
        S merged = node.merge(state, child);
        if (!isUnchanged(merged)) {
            requireNothingLost(child);
        }
        state = merged;
        if (row.status() == ExecutionStatus.FAILED && firstFailed == null) {
            firstFailed = child;
        } else if (row.status() == ExecutionStatus.CANCELLED && firstCancelled == null) {
            firstCancelled = child;
        } else {
            node.detour(child).ifPresent(exit -> noteDetour(requireNonNull(child.outcome()), exit));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only the same record shows that the merge took nothing.
    private boolean isUnchanged(S merged) {
        return merged == state && merged instanceof Record;
    }

    /** A merge cannot take over what a newer class added in the child, since its own class does not see that. */
    private void requireNothingLost(JoinNode.Ended child) {
        for (Map.Entry<String, String> field : new StoredValue<>(child.state(), node.childType()).unknownFields()) {
            if (!unknownToParent.contains(field)) {
                String name = Text.quote(field.getKey());
                throw new InvalidStateException("The result of child execution " + child.id() + " has the field " + name
                        + ", which " + node.childType().getSimpleName()
                        + " does not know and a merge would lose. Deploy"
                        + " the class that has the field or, if it was removed, mark that class @JsonIgnoreProperties("
                        + name + ").");
            }
        }
    }

    private void noteDetour(String outcome, Exit exit) {
        if (ParallelNode.isGoTo(outcome)) {
            goTos.put(outcome, exit);
        } else if (firstEnd == null) {
            firstEnd = exit;
        }
    }

    private static Exit fail(String code, String message) {
        return new Exit.Fail(Failure.of(code, Text.fit(message, Limits.ERROR_CHARACTERS)));
    }
}
