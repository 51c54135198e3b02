package dev.fermata.internal.workflow.flow;

import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ConditionNode;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.SendNode;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The checks that need the whole graph. */
final class GraphCheck<S> {
    private final Map<String, Node<S>> nodes;
    private final Problems problems;

    GraphCheck(Graph<S> graph, Problems problems) {
        this.nodes = graph.nodes();
        this.problems = problems;
    }

    void from(Exit start) {
        if (nodes.isEmpty() || nodes.size() > Limits.NODES) {
            problems.add(null, "A workflow needs 1 to " + Limits.NODES + " nodes, but has " + nodes.size() + ".");
            return;
        }
        Set<String> reachable = reach(targets(List.of(start)), node -> true);
        for (Node<S> node : nodes.values()) {
            List<String> targets = targets(node.exits().values());
            targets.stream().filter(target -> !nodes.containsKey(target)).forEach(target -> unknown(node, target));
            if (node.childDefinition()
                    .filter(child -> depth(child) > Limits.CHILD_DEPTH)
                    .isPresent()) {
                problems.add(
                        node.name(), "Workflows may run each other at most " + Limits.CHILD_DEPTH + " levels deep.");
            }
            if (!reachable.contains(node.name())) {
                problems.add(node.name(), "Nothing leads here. Remove the node, or go to it.");
            }
            if (isCondition(node) && reach(targets, GraphCheck::isCondition).contains(node.name())) {
                problems.add(node.name(), "It is in a loop of conditions alone, where the state never changes.");
            }
            if (node instanceof SendNode
                    && reach(targets, GraphCheck::keepsState).contains(node.name())) {
                problems.add(node.name(), "It would send for ever, in a loop where the state never changes.");
            }
        }
    }

    private void unknown(Node<S> node, String target) {
        problems.add(
                node.name(),
                "goTo(" + Text.quote(target) + ") names no node." + Text.didYouMean(target, nodes.keySet()));
    }

    private Set<String> reach(List<String> from, Predicate<Node<S>> through) {
        Set<String> seen = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(from);
        while (!open.isEmpty()) {
            Node<S> node = nodes.get(open.pop());
            if (node != null && through.test(node) && seen.add(node.name())) {
                open.addAll(targets(node.exits().values()));
            }
        }
        return seen;
    }

    private static int depth(Definition<?> workflow) {
        return 1 + workflow.graph().children().mapToInt(GraphCheck::depth).max().orElse(0);
    }

    private static boolean isCondition(Node<?> node) {
        return node instanceof ConditionNode;
    }

    private static boolean keepsState(Node<?> node) {
        return isCondition(node) || node instanceof SendNode;
    }

    private static List<String> targets(Collection<Exit> exits) {
        return exits.stream()
                .flatMap(exit -> exit instanceof Exit.To to ? Stream.of(to.node()) : Stream.empty())
                .distinct()
                .sorted()
                .toList();
    }
}
