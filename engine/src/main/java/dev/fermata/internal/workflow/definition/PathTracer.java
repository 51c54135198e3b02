package dev.fermata.internal.workflow.definition;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Traces the path that a state takes along normal edges, assuming that no step changes it. */
public record PathTracer<S>(Graph<S> graph, S state) {
    /**
     * The nodes on the path to the target, including those in parallel branches on that path or of the target itself.
     * Leaves out nodes that can also be reached after the target.
     */
    public Set<String> before(String target) {
        Set<String> after = graph.reach(Graph.normalExits(graph.node(target)), node -> true, Graph::normalExits);
        Set<String> nodes = from(
                new Exit.To(graph.start()),
                node -> !node.equals(target)
                        && graph.reachableFrom(new Exit.To(node)).contains(target));
        for (String name : List.copyOf(Sets.union(nodes, Set.of(target)))) {
            // A branch's edges stop at its end, so the search above misses branches that do not hold the target.
            if (graph.node(name) instanceof ParallelNode<S> parallel) {
                List<Exit> entries = Lists.transform(parallel.branches(), branch -> new Exit.To(branch.entry()));
                if (!graph.reach(entries, any -> true, Graph::normalExits).contains(target)) {
                    entries.forEach(entry -> nodes.addAll(from(entry, any -> true)));
                }
            }
        }
        nodes.removeAll(after);
        return nodes;
    }

    /** The nodes on the path from an exit, up to the first that fails the test. */
    public Set<String> from(Exit start, Predicate<String> within) {
        return graph.reach(List.of(start), within, this::exitsOf);
    }

    /** A condition may throw on a state from later in the flow. Both of its exits then count. */
    public Collection<Exit> exitsOf(Node<S> node) {
        try {
            return node instanceof ConditionNode<S> condition
                    ? List.of(condition.exitFor(state))
                    : Graph.normalExits(node);
        } catch (RuntimeException e) {
            return Graph.normalExits(node);
        }
    }

    /** The approvals that a node's children would ask, at any depth. */
    public <I> Set<String> approvalsBelow(ForEachNode<S, I> children) {
        Graph<I> child = children.child().graph();
        if (!child.hasApprovals()) {
            return Set.of();
        }
        return children.items().apply(state).stream()
                .flatMap(item -> new PathTracer<>(child, item).approvals())
                .collect(toSet());
    }

    private Stream<String> approvals() {
        return from(new Exit.To(graph.start()), node -> true).stream()
                .map(graph::node)
                .flatMap(node -> switch (node.kind().approvalRole()) {
                    case ASKS -> Stream.of(node.name());
                    case CHOOSES_CHILDREN -> approvalsBelow((ForEachNode<S, ?>) node).stream();
                    case CHOOSES_PATH, NONE -> Stream.empty();
                });
    }
}
