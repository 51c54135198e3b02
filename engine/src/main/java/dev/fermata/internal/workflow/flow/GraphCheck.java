package dev.fermata.internal.workflow.flow;

import com.google.common.collect.Sets;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.NodeKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The checks that need the whole graph. */
record GraphCheck<S>(Graph<S> graph, Problems problems) {
    void from(Exit start, Set<String> paths) {
        Map<String, Node<S>> nodes = graph.nodes();
        if (nodes.isEmpty() || nodes.size() > Limits.NODES) {
            problems.add(null, "A workflow needs 1 to " + Limits.NODES + " nodes, but has " + nodes.size() + ".");
            return;
        }
        Set<String> reachable = reach(List.of(start), kind -> true);
        for (Node<S> node : nodes.values()) {
            checkTargets(node, paths);
            if (node.dependencies().workflows().stream().anyMatch(child -> depth(child) > Limits.CHILD_DEPTH)) {
                problems.add(
                        node.name(), "Workflows may run each other at most " + Limits.CHILD_DEPTH + " levels deep.");
            }
            if (!reachable.contains(node.name())) {
                problems.add(node.name(), "Nothing leads here. Remove the node, or go to it.");
            }
            if (node.kind() == NodeKind.CONDITION) {
                if (isInLoop(node, NodeKind.CONDITION::equals)) {
                    problems.add(node.name(), "It is in a loop of conditions alone, where the state never changes.");
                }
            } else if (isInLoop(node, NodeKind::isPassThrough)) {
                problems.add(node.name(), "It would send for ever, in a loop where the state never changes.");
            }
        }
    }

    private void checkTargets(Node<S> node, Set<String> paths) {
        Set<String> names = graph.nodes().keySet();
        exitsOf(node).stream()
                .flatMap(exit -> exit instanceof Exit.To to ? Stream.of(to.node()) : Stream.empty())
                .filter(target -> !names.contains(target))
                .distinct()
                .sorted()
                .forEach(target -> problems.add(
                        node.name(),
                        "goTo(" + Text.quote(target) + ") names no node."
                                + Text.suggestion(target, Sets.union(names, paths))));
    }

    private boolean isInLoop(Node<S> node, Predicate<NodeKind> through) {
        return through.test(node.kind()) && reach(exitsOf(node), through).contains(node.name());
    }

    private Set<String> reach(Collection<Exit> starts, Predicate<NodeKind> through) {
        return graph.reach(
                starts,
                name -> graph.nodes().containsKey(name)
                        && through.test(graph.node(name).kind()),
                GraphCheck::exitsOf);
    }

    private static int depth(Definition<?> workflow) {
        return 1 + workflow.graph().children().mapToInt(GraphCheck::depth).max().orElse(0);
    }

    private static Collection<Exit> exitsOf(Node<?> node) {
        return node.exits().all().values();
    }
}
