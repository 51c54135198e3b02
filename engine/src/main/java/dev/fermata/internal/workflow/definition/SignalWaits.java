package dev.fermata.internal.workflow.definition;

import com.google.common.collect.Maps;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Where one version waits for one signal.
 *
 * @param past the nodes from which no path leads to any of the waits
 */
public record SignalWaits(DefinitionId version, Set<String> waits, Set<String> past) {
    /** For each signal that the version waits for, by name. */
    public static Map<String, SignalWaits> of(DefinitionId version, Graph.Shape shape) {
        Map<String, Set<String>> waitsBySignal = new HashMap<>();
        MutableGraph<String> edges =
                GraphBuilder.directed().allowsSelfLoops(true).build();
        for (Graph.NodeShape node : shape.nodes()) {
            edges.addNode(node.name());
            String signal = node.subjectAs(NodeKind.Subject.SIGNAL);
            if (signal != null) {
                waitsBySignal.computeIfAbsent(signal, name -> new HashSet<>()).add(node.name());
            }
            for (Exit exit : node.exits().values()) {
                if (exit instanceof Exit.To to) {
                    edges.putEdge(node.name(), to.node());
                }
            }
        }
        return Map.copyOf(Maps.transformValues(waitsBySignal, waits -> {
            Set<String> past = new HashSet<>(edges.nodes());
            Traverser.<String>forGraph(edges::predecessors).breadthFirst(waits).forEach(past::remove);
            return new SignalWaits(version, Set.copyOf(waits), Set.copyOf(past));
        }));
    }
}
