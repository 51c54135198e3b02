package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Maps;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.adapter.QueueDestination;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workflow's nodes, in the order in which they were written. The first is where executions start. */
public record Graph<S>(Map<String, Node<S>> nodes) {

    /** A graph without its code: what is stored, and what must stay the same within a version. */
    public record Shape(String start, List<NodeShape> nodes) {}

    public record NodeShape(String name, String kind, String subject, Map<String, Exit> exits) {
        /** Its subject, if it has one with this meaning. */
        @Nullable
        String subjectAs(NodeKind.Subject meaning) {
            boolean applies = NodeKind.named(kind).map(known -> known.subject).equals(Optional.of(meaning));
            return applies && !subject.isEmpty() ? subject : null;
        }
    }

    public String start() {
        return nodes.keySet().iterator().next();
    }

    public Node<S> node(String name) {
        Node<S> node = nodes.get(name);
        if (node == null) {
            throw new InvalidInputException(text("definition.noNode", Text.quote(name)));
        }
        return node;
    }

    public Optional<ApprovalNode<S>> approval(String name) {
        return nodes.get(name) instanceof ApprovalNode<S> approval ? Optional.of(approval) : Optional.empty();
    }

    /** The nodes that can be reached from an exit by normal edges alone. */
    public Set<String> reachableFrom(Exit start) {
        return reach(List.of(start), node -> true, Graph::normalExits);
    }

    /** Searches breadth first along the given exits, and stops at nodes that fail the test. */
    public Set<String> reach(
            Collection<Exit> starts, Predicate<String> within, Function<Node<S>, Collection<Exit>> exits) {
        Set<String> seen = new LinkedHashSet<>();
        Deque<Exit> open = new ArrayDeque<>(starts);
        while (!open.isEmpty()) {
            if (open.pop() instanceof Exit.To to && within.test(to.node()) && seen.add(to.node())) {
                open.addAll(exits.apply(node(to.node())));
            }
        }
        return seen;
    }

    static Collection<Exit> normalExits(Node<?> node) {
        return node.exits().normal().values();
    }

    /** Whether this outcome can only be reached after an approval was rejected, returned or timed out. */
    boolean isRefusal(String outcome) {
        Exit end = new Exit.End(outcome);
        Predicate<Exit> leadsThere = from -> from.equals(end)
                || reachableFrom(from).stream()
                        .anyMatch(name -> Maps.filterKeys(
                                        node(name).exits().normal(),
                                        label -> !label.startsWith(ParallelNode.DETOUR_LABEL))
                                .containsValue(end));
        return !leadsThere.test(new Exit.To(start()))
                && approvals()
                        .flatMap(approval -> approval.exits().all().values().stream())
                        .anyMatch(leadsThere);
    }

    /** Whether it, or a workflow that it runs, has an approval. */
    public boolean hasApprovals() {
        return approvals().findAny().isPresent()
                || children().anyMatch(child -> child.graph().hasApprovals());
    }

    /** Whether an approval leads back to itself, as in a chain of managers. Each pass is then a separate stage. */
    public boolean loops(ApprovalNode<S> node) {
        return reachableFrom(node.paths().approved()).contains(node.name());
    }

    public Stream<ApprovalNode<S>> approvals() {
        return nodes.keySet().stream().flatMap(name -> approval(name).stream());
    }

    /** The workflows that it runs as children. */
    public Stream<Definition<?>> children() {
        return nodes.values().stream().flatMap(node -> node.dependencies().workflows().stream());
    }

    /** The queues that it sends to. */
    public Stream<QueueDestination> destinations() {
        return nodes.values().stream().flatMap(node -> node.dependencies().destinations().stream());
    }

    public Shape shape() {
        return new Shape(
                start(),
                nodes.values().stream()
                        .map(node -> new NodeShape(
                                node.name(),
                                EnumNames.of(node.kind()),
                                node.subject(),
                                node.exits().all()))
                        .toList());
    }
}
