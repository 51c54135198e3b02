package dev.fermata.internal.workflow.flow;

import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.Route;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** The paths that only a goTo leads to. A path's name is another name for its first node, and is not stored. */
final class NamedPaths<S> {
    private record Path<S>(String name, Route<S> route) {}

    private final Problems problems;
    private final Queue<Path<S>> unwritten = new ArrayDeque<>();
    private final Map<String, String> firstNodes = new HashMap<>();

    NamedPaths(Problems problems) {
        this.problems = problems;
    }

    void add(String name, Route<S> route) {
        problems.check(null, () -> Checks.name("The path's name", name));
        unwritten.add(new Path<>(name, route));
    }

    /** Builds the paths after the main flow, since a graph's first node is its start. They have yet to be linked. */
    List<FlowBuilder<S>> write(FlowCompiler<S> compiler) {
        List<FlowBuilder<S>> written = new ArrayList<>();
        for (Path<S> path = unwritten.poll(); path != null; path = unwritten.poll()) {
            FlowBuilder<S> flow = compiler.write(null, path.route());
            String first = flow.firstNode();
            if (first == null) {
                refuse(path.name(), "has no node. Write its ending in place of each goTo.");
            } else if (firstNodes.put(path.name(), first) != null) {
                refuse(path.name(), "is defined twice. Rename one of them.");
            }
            written.add(flow);
        }
        firstNodes.forEach((name, first) -> {
            if (compiler.hasNode(name) && !name.equals(first)) {
                refuse(name, "has the name of a node other than its first. Rename one of them.");
            }
        });
        return written;
    }

    /** The node that a goTo with this target leads to. */
    String resolve(String target) {
        return firstNodes.getOrDefault(target, target);
    }

    Set<String> names() {
        return firstNodes.keySet();
    }

    private void refuse(String path, String problem) {
        problems.add(null, "The path " + Text.quote(path) + " " + problem);
    }
}
