package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.internal.execution.transition.Confirmations;
import dev.fermata.internal.execution.transition.Confirmations.Pending;
import dev.fermata.internal.execution.transition.Confirmations.Phase;
import dev.fermata.internal.execution.transition.Confirmations.Watched;
import dev.fermata.internal.execution.transition.NodeOutcome;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.ConditionNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.ParallelNode;
import dev.fermata.internal.workflow.definition.PathTracer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Redirects a traversal while confirmations are pending: it asks each affected stage again, and takes each path that a
 * condition would now choose.
 */
record ConfirmationFlow<S>(Graph<S> graph, ConfirmationRequests<S> requests, Supplier<S> state) {
    /**
     * What the worker does in place of following an edge.
     *
     * @param outcome follow an edge, ask a stage to confirm, or commit the previous step first
     * @param askAt the node whose stage is asked; null if none is
     * @param remaining what is still to be confirmed afterwards
     * @param found the stages in {@code remaining} that have just become pending
     */
    record Advice(
            NodeOutcome outcome,
            @Nullable String askAt,
            @Nullable Confirmations remaining,
            List<Pending> found) {}

    /** Called before the traversal follows an edge. */
    Advice before(Exit exit, Confirmations now, boolean afterStep) {
        return switch (now.phase()) {
            // Confirming needs lookups, so the previous step is committed first.
            case DUE ->
                afterStep
                        ? new Advice(GraphTraversal.COMMIT_AND_CONTINUE, null, now, List.of())
                        : confirmFirst(now, requireNonNullElse(now.then(), exit));
            case DETOUR ->
                hasRejoined(exit, now) ? proceed(now, requireNonNull(now.then()), afterStep) : follow(exit, now);
            case WATCHING -> exit instanceof Exit.To ? checkWatched(exit, now, afterStep) : follow(exit, now);
            case DEFERRED -> follow(exit, exit instanceof Exit.To to ? now.passing(to.node()) : now);
            case ASKING -> follow(exit, now);
        };
    }

    private Advice confirmFirst(Confirmations due, Exit then) {
        Pending stage = due.pending().get(0);
        if (stage.suspensionId() != null) {
            // The stage may belong to another workflow, so its node need not be in this graph.
            return ask(due, then);
        }
        Node<S> node = graph.node(stage.node());
        return switch (node.kind().approvalRole()) {
            // A batch in another branch can be pending too. The approval that made the edit is asked in its place.
            case ASKS, NONE -> ask(due, then);
            case CHOOSES_PATH -> detour((ConditionNode<S>) node, due, then);
            case CHOOSES_CHILDREN ->
                follow(
                        ConfirmationRequests.notConfirmed(
                                "The change needs an approval that the children of " + Text.quote(stage.node())
                                        + " did not ask for, and they have ended. Start again with the new values."),
                        null);
        };
    }

    private Advice ask(Confirmations due, Exit then) {
        ConfirmationRequests.Request request = requests.request(due.pending().get(0), state.get(), then);
        return new Advice(
                new NodeOutcome.Suspend(request.suspension()),
                request.node(),
                new Confirmations(Phase.ASKING, due.pending(), due.watched(), then),
                List.of());
    }

    /**
     * Takes the path that a condition chooses for the changed state. A path that only runs steps and rejoins is
     * skipped, since the other path's steps have run in its place.
     */
    private Advice detour(ConditionNode<S> condition, Confirmations due, Exit then) {
        Pending stage = due.pending().get(0);
        PathTracer<S> tracer = new PathTracer<>(graph, state.get());
        Exit start = condition.exitFor(tracer.state());
        Set<String> passed = graph.reachableFrom(requireNonNull(stage.taken()));
        Set<String> missed = tracer.from(start, node -> !passed.contains(node));
        List<Node<S>> asking = missed.stream()
                .map(graph::node)
                .filter(node -> node instanceof ApprovalNode
                        || node.dependencies().workflows().stream()
                                .anyMatch(child -> child.graph().hasApprovals()))
                .toList();
        boolean rejoins = Stream.concat(
                        Stream.of(start), missed.stream().flatMap(node -> tracer.exitsOf(graph.node(node)).stream()))
                .anyMatch(exit -> exit instanceof Exit.To to
                        ? passed.contains(to.node())
                        : exit.equals(new Exit.End(ParallelNode.JOINED)));
        if (!requests.isInOwnBranch(condition.name())) {
            if (!rejoins) {
                return follow(
                        ConfirmationRequests.notConfirmed(
                                "With the change, " + Text.quote(condition.name()) + " would not have led here."),
                        null);
            }
            // This execution cannot traverse another parallel branch, so it only asks the stages on that path.
            List<Pending> pending = Stream.concat(
                            asking.stream().map(node -> new Pending(null, node.name(), stage.changedAt(), null)),
                            due.pending().stream().skip(1))
                    .toList();
            Confirmations remaining = Confirmations.of(Phase.DUE, pending, due.watched(), then);
            return remaining == null ? follow(then, null) : before(then, remaining, false);
        }

        return asking.isEmpty() && rejoins
                ? proceed(due, then, false)
                : follow(start, new Confirmations(Phase.DETOUR, due.pending(), due.watched(), then));
    }

    private boolean hasRejoined(Exit exit, Confirmations detour) {
        return exit instanceof Exit.To to
                && graph.reachableFrom(requireNonNull(detour.pending().get(0).taken()))
                        .contains(to.node());
    }

    private Advice proceed(Confirmations done, Exit then, boolean afterStep) {
        Confirmations remaining = done.withoutFirst();
        return remaining == null ? follow(then, null) : before(then, remaining, afterStep);
    }

    private Advice checkWatched(Exit exit, Confirmations watching, boolean afterStep) {
        StageTracker<S> tracker = new StageTracker<>(graph);
        S now = state.get();
        Map<Boolean, List<Watched>> changed =
                watching.watched().stream().collect(Collectors.partitioningBy(entry -> tracker.hasChanged(entry, now)));
        List<Pending> found =
                requireNonNull(changed.get(true)).stream().map(Watched::stage).toList();
        if (found.isEmpty()) {
            return follow(exit, watching);
        }
        Advice next =
                before(exit, new Confirmations(Phase.DUE, found, requireNonNull(changed.get(false)), exit), afterStep);
        return new Advice(next.outcome(), next.askAt(), next.remaining(), found);
    }

    private static Advice follow(Exit exit, @Nullable Confirmations remaining) {
        return new Advice(new NodeOutcome.Leave(exit), null, remaining, List.of());
    }
}
