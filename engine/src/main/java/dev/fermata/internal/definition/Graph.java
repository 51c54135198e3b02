package dev.fermata.internal.definition;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A workflow's nodes, in the order in which they were written. The first is where executions start. */
public record Graph<S>(Map<String, Node<S>> nodes) {
    /** A graph without its code: what is stored, and what must stay the same within a version. */
    public record Shape(String start, List<ShapeOfNode> nodes) {}

    public record ShapeOfNode(String name, String kind, String subject, Map<String, Exit> exits) {}

    public String start() {
        return nodes.keySet().iterator().next();
    }

    public Node<S> node(String name) {
        Node<S> node = nodes.get(name);
        if (node == null) {
            throw new InvalidInputException("The workflow has no node " + Text.quote(name) + ".");
        }
        return node;
    }

    /** The workflows that it runs as children. */
    public Stream<Definition<?>> children() {
        return nodes.values().stream().flatMap(node -> node.childDefinition().stream());
    }

    public Shape shape() {
        return new Shape(
                start(),
                nodes.values().stream()
                        .map(node ->
                                new ShapeOfNode(node.name(), node.kind(), node.subject(), new TreeMap<>(node.exits())))
                        .toList());
    }
}
