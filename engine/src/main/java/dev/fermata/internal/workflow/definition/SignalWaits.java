package dev.fermata.internal.workflow.definition;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import java.util.HashSet;
import java.util.Set;

/**
 * Where one version waits for one signal.
 *
 * @param past the nodes from which no path leads to any of the waits
 */
public record SignalWaits(DefinitionId version, Set<String> waits, Set<String> past) {
    public static SignalWaits of(DefinitionId version, Graph.Shape shape, String signal) {
        MutableGraph<String> edges =
                GraphBuilder.directed().allowsSelfLoops(true).build();
        for (Graph.NodeShape node : shape.nodes()) {
            edges.addNode(node.name());
            for (Exit exit : node.exits().values()) {
                if (exit instanceof Exit.To to) {
                    edges.putEdge(node.name(), to.node());
                }
            }
        }
        Set<String> waits = shape.nodes().stream()
                .filter(node ->
                        node.kind().equals(SignalNode.KIND) && node.subject().equals(signal))
                .map(Graph.NodeShape::name)
                .collect(toUnmodifiableSet());
        Set<String> past = new HashSet<>(edges.nodes());
        Traverser.<String>forGraph(edges::predecessors).breadthFirst(waits).forEach(past::remove);
        return new SignalWaits(version, waits, Set.copyOf(past));
    }
}
