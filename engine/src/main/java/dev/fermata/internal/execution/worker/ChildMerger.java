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

/** Merges a node's ended children into the state, in their order, and chooses the exit. */
final class ChildMerger<S> {
    /** The position to leave out in order to merge every child. */
    static final int NO_CHILD = -1;

    private static final int PAGE_SIZE = 32;

    private final JoinNode<S> node;

    /** The exits of branches that left by a goTo, by outcome. */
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
        int pass =
                requireNonNull(parent.cleanup().childGroups().get(node.name())).pass();
        ResultPage<ExecutionRow> children;
        int from = 0;
        do {
            children = queries.children(parent.id(), pass, from, PAGE_SIZE);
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
     * Chooses the exit so that no branch overrides another's refusal. A failure without a path comes first, then an
     * end. A goTo or the failure path is taken only if no branch leads elsewhere.
     */
    Exit exit() {
        JoinNode.Ended failedChild = failedChild();
        Map<String, Exit> candidates = new LinkedHashMap<>(goTos);
        if (failedChild != null) {
            Exit path = node.onFailure().path();
            if (path == null) {
                String how = failedChild.error() == null ? "was cancelled." : "failed with " + failedChild.error();
                return fail(FailureCodes.CHILD_FAILED, "Child execution " + failedChild.id() + " " + how);
            }
            candidates.put("(the failure path)", path);
        }
        if (firstEnd != null) {
            return firstEnd;
        } else if (Set.copyOf(candidates.values()).size() > 1) {
            return fail(
                    FailureCodes.BRANCHES_DISAGREE,
                    "The branches of " + Text.quote(node.name()) + " lead different ways: "
                            + String.join(", ", candidates.keySet()) + ". Merge their results, and choose with when.");
        }
        return candidates.values().stream().findFirst().orElse(node.next());
    }

    /**
     * The child whose failure or cancellation counts. Under fail-fast, a branch that leaves cancels the others, and
     * those cancellations do not count.
     */
    private JoinNode.@Nullable Ended failedChild() {
        boolean cancelledByLeaving = node.onFailure().failFast() && (firstEnd != null || !goTos.isEmpty());
        return firstFailed != null || cancelledByLeaving ? firstFailed : firstCancelled;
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
            node.detour(child).ifPresent(exit -> addDetour(requireNonNull(child.outcome()), exit));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only the very same record proves that the merge copied nothing.
    private boolean isUnchanged(S merged) {
        return merged == state && merged instanceof Record;
    }

    /** A newer class may have added fields to the child's state, which a merge with this class would lose. */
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

    private void addDetour(String outcome, Exit exit) {
        if (ParallelNode.isGoTo(outcome)) {
            goTos.put(outcome, exit);
        } else if (firstEnd == null) {
            firstEnd = exit;
        }
    }

    private static Exit fail(String code, String message) {
        return new Exit.Fail(Failure.of(code, Text.truncate(message, Limits.ERROR_CHARACTERS)));
    }
}
