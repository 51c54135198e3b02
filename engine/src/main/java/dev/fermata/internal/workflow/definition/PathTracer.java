package dev.fermata.internal.workflow.definition;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The ways that one state takes through a graph, if no step changes it and nothing is refused or fails. */
public record PathTracer<S>(Graph<S> graph, S state) {
    /**
     * The nodes on its way to this one and in that one's branches, apart from those that it would come to again
     * afterwards.
     */
    public Set<String> before(String target) {
        Set<String> after = graph.reach(Graph.normalExits(graph.node(target)), node -> true, Graph::normalExits);
        Set<String> nodes = from(
                new Exit.To(graph.start()),
                node -> !node.equals(target) && graph.ahead(new Exit.To(node)).contains(target));
        for (String name : List.copyOf(Sets.union(nodes, Set.of(target)))) {
            // A branch's edges end with it, though the flow goes on after its parallel node.
            if (graph.node(name) instanceof ParallelNode<S> parallel
                    && !graph.branches(parallel).contains(target)) {
                parallel.arms()
                        .forEach(branchDefinition ->
                                nodes.addAll(from(new Exit.To(branchDefinition.entry()), any -> true)));
            }
        }
        nodes.removeAll(after);
        return nodes;
    }

    /** The nodes from an edge on, as far as they pass the test. */
    public Set<String> from(Exit start, Predicate<String> within) {
        return graph.reach(List.of(start), within, this::exitsOf);
    }

    /** A condition that was written for an earlier state may throw on this one, and could then lead either way. */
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
        if (!child.asksPeople()) {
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
