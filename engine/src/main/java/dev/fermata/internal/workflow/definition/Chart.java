package dev.fermata.internal.workflow.definition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.Failure;
import dev.fermata.internal.workflow.definition.NodeKind.Subject;
import dev.fermata.json.Json;
import dev.fermata.workflow.Diagram;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stored shape, drawn as its author wrote it. In the shape, an edge that leaves a parallel branch ends the branch,
 * and the parent follows a detour. Here it leads straight to its target. The components are the diagram's JSON form,
 * which is public API.
 */
public record Chart(String workflow, int version, String start, List<Box> nodes, List<Edge> edges) implements Diagram {

    /**
     * A node.
     *
     * @param parallel the innermost parallel node that contains it
     */
    public record Box(
            String name,
            String kind,
            @Nullable String signal,
            @Nullable String childWorkflow,
            boolean hasUndo,
            @Nullable String parallel) {}

    /**
     * Exactly one of {@code to}, {@code outcome}, {@code failure} and {@code joins} is set.
     *
     * @param joins the parallel node whose branch it ends
     */
    public record Edge(
            String from,
            String label,
            @Nullable String to,
            @Nullable String outcome,
            @Nullable Failure failure,
            @Nullable String joins) {}

    public static Chart of(DefinitionId id, Graph.Shape shape) {
        Branches branches = new Branches(shape);
        List<Box> nodes = new ArrayList<>();
        List<Edge> edges = new ArrayList<>();
        for (Graph.NodeShape node : shape.nodes()) {
            nodes.add(new Box(
                    node.name(),
                    node.kind(),
                    node.subjectAs(Subject.SIGNAL),
                    node.subjectAs(Subject.WORKFLOW),
                    node.subjectAs(Subject.UNDO) != null,
                    branches.enclosing(node.name())));
            node.exits().forEach((label, exit) -> {
                if (!label.startsWith(ParallelNode.DETOUR_LABEL)) {
                    edges.add(branches.edge(node.name(), label, exit));
                }
            });
        }
        return new Chart(id.workflow(), id.version(), shape.start(), List.copyOf(nodes), List.copyOf(edges));
    }

    @Override
    public String toMermaid() {
        return Mermaid.of(this);
    }

    @Override
    public Json toJson() {
        return Json.of(this);
    }

    /** Finds which parallel node each node belongs to, by following the edges from the start. */
    private static final class Branches {
        private final Map<String, Map<String, Exit>> exits = new HashMap<>();
        private final Map<String, String> enclosing = new HashMap<>();

        Branches(Graph.Shape shape) {
            shape.nodes().forEach(node -> exits.put(node.name(), node.exits()));
            Set<String> seen = new HashSet<>(Set.of(shape.start()));
            Deque<String> open = new ArrayDeque<>(seen);
            while (!open.isEmpty()) {
                String node = open.remove();
                exitsOf(node).forEach((label, exit) -> {
                    if (exit instanceof Exit.To to && seen.add(to.node())) {
                        String parallel = label.startsWith(ParallelNode.BRANCH_LABEL) ? node : enclosing(node);
                        if (parallel != null) {
                            enclosing.put(to.node(), parallel);
                        }
                        open.add(to.node());
                    }
                });
            }
        }

        @Nullable
        String enclosing(String node) {
            return enclosing.get(node);
        }

        Edge edge(String from, String label, Exit exit) {
            Exit target = exit;
            for (String parallel = enclosing(from);
                    parallel != null && target instanceof Exit.End end;
                    parallel = enclosing(parallel)) {
                if (end.outcome().equals(ParallelNode.JOINED)) {
                    return new Edge(from, label, null, null, null, parallel);
                }
                target = exitsOf(parallel).getOrDefault(ParallelNode.DETOUR_LABEL + end.outcome(), end);
            }
            return target.accept(new Exit.Visitor<Edge>() {
                @Override
                public Edge to(Exit.To to) {
                    return new Edge(from, label, to.node(), null, null, null);
                }

                @Override
                public Edge end(Exit.End end) {
                    return new Edge(from, label, null, end.outcome(), null, null);
                }

                @Override
                public Edge fail(Exit.Fail fail) {
                    return new Edge(from, label, null, null, fail.failure(), null);
                }
            });
        }

        private Map<String, Exit> exitsOf(String node) {
            return requireNonNull(exits.get(node));
        }
    }
}
