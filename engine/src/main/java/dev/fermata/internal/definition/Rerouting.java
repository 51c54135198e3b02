package dev.fermata.internal.definition;

import com.google.common.collect.Sets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the approvals that an execution's conditions left out, and would not have with an edit that came later. */
public record Rerouting<S>(Graph<S> graph, S unedited, S edited) {
    /** For an edit at this node, after which the flow follows this edge. */
    public Set<String> missedApprovals(String editedAt, Exit onward) {
        Set<String> behind = route(
                new Exit.To(graph.start()),
                unedited,
                node -> !node.equals(editedAt) && graph.ahead(new Exit.To(node)).contains(editedAt));
        Set<String> onTheWay = Sets.union(Sets.union(behind, Set.of(editedAt)), graph.ahead(onward));
        Set<String> missed = new LinkedHashSet<>();
        for (String node : behind) {
            if (graph.node(node) instanceof ConditionNode<S> condition) {
                missed.addAll(route(condition.exitFor(edited), edited, other -> !onTheWay.contains(other)));
            }
        }
        missed.removeIf(node -> graph.approval(node).isEmpty());
        return missed;
    }

    /** The nodes that a state would pass if no step changed it and all went well, as far as they pass the test. */
    private Set<String> route(Exit start, S state, Predicate<String> within) {
        return graph.reach(
                start,
                within,
                node -> node instanceof ConditionNode<S> condition
                        ? List.of(condition.exitFor(state))
                        : Graph.onwardExits(node));
    }
}
