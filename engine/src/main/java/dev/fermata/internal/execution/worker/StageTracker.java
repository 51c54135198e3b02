package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.ApprovalTrail.Visit;
import dev.fermata.internal.execution.transition.Confirmations.Pending;
import dev.fermata.internal.execution.transition.Confirmations.Watched;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.ForEachNode;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.PathTracer;
import dev.fermata.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Notes what the stages behind an approval make of a state, and tells which of them would judge a later one
 * differently.
 */
record StageTracker<S>(Graph<S> graph) {
    /** For these approvals. What a stage of another workflow would see cannot be told, so it follows the given one. */
    List<Watched> ofStages(ApprovalNode<S> at, S state, List<Visit> standing, ApprovalTrail trail) {
        Set<List<Object>> foreign = new HashSet<>();
        Map<String, List<String>> prints = new HashMap<>();
        List<Watched> watched = new ArrayList<>();
        for (Visit visit : standing) {
            boolean own = trail.isOwn(visit) && graph.approval(visit.node()).isPresent();
            if (own
                    || foreign.add(List.of(
                            visit.last().workflow(),
                            visit.node(),
                            requireNonNull(visit.last().terms().ask())))) {
                String judge = own ? visit.node() : at.name();
                watched.add(new Watched(
                        new Pending(visit.id(), visit.node(), at.name(), null),
                        judge,
                        prints.computeIfAbsent(judge, node -> fingerprints(node, state))));
            }
        }
        return watched;
    }

    /** For the conditions and the children on the way to a node, which may have left stages out. */
    List<Watched> ofRoute(String node, ApprovalNode<S> at, S state) {
        PathTracer<S> pathTracer = new PathTracer<>(graph, state);
        return pathTracer.before(node).stream()
                .map(graph::node)
                .flatMap(earlier -> watch(earlier, at, pathTracer).stream())
                .toList();
    }

    private Optional<Watched> watch(Node<S> earlier, ApprovalNode<S> at, PathTracer<S> tracer) {
        String name = earlier.name();
        return switch (earlier.kind().approvalRole()) {
            case CHOOSES_PATH ->
                Optional.of(tracer.exitsOf(earlier))
                        .filter(exits -> exits.size() == 1)
                        .map(exits -> new Watched(
                                new Pending(null, name, at.name(), Iterables.getOnlyElement(exits)), name, List.of()));
            case CHOOSES_CHILDREN ->
                Optional.of(new Watched(
                        new Pending(null, name, at.name(), null), name, fingerprints(name, tracer.state())));
            case ASKS, NONE -> Optional.empty();
        };
    }

    boolean hasChanged(Watched watched, S state) {
        Pending stage = watched.stage();
        if (stage.taken() == null) {
            return !watched.fingerprints().containsAll(fingerprints(watched.judge(), state));
        }
        PathTracer<S> pathTracer = new PathTracer<>(graph, state);
        return pathTracer.from(new Exit.To(graph.start()), any -> true).contains(stage.node())
                && !pathTracer.exitsOf(graph.node(stage.node())).contains(stage.taken());
    }

    /** Whom a stage asks, and how many of them. A stage in a loop has moved on to its next pass, and so cannot say. */
    String terms(ApprovalNode<S> stage, S state) {
        return graph.loops(stage)
                ? ""
                : orWholeState(
                        state,
                        () -> JsonBinding.write(stage.levels().stream()
                                .map(level -> level.apply(state))
                                .map(level -> List.of(
                                        level.ask().users().stream().sorted().toList(),
                                        level.ask().groups().stream().sorted().toList(),
                                        level.quorum()))
                                .toList()));
    }

    /** What a node makes of a state, in a form that can be stored and compared later. */
    private List<String> fingerprints(String name, S state) {
        Node<S> node = graph.node(name);
        return switch (node.kind().approvalRole()) {
            case ASKS -> List.of(digest((ApprovalNode<S>) node, state));
            case CHOOSES_CHILDREN -> approvalsBelow((ForEachNode<S, ?>) node, state);
            case CHOOSES_PATH, NONE -> throw new IllegalStateException("Node " + name + " has no fingerprint.");
        };
    }

    private List<String> approvalsBelow(ForEachNode<S, ?> children, S state) {
        try {
            return List.copyOf(new PathTracer<>(graph, state).approvalsBelow(children));
        } catch (RuntimeException notForThisState) {
            return List.of();
        }
    }

    /** Covers what the approval shows and whom it asks. */
    private String digest(ApprovalNode<S> stage, S state) {
        String shown = orWholeState(state, () -> {
            ApprovalContent now = stage.shown(state);
            return now.title() + JsonText.digest(now.payload());
        });
        return SuspensionRow.digestOf(shown + terms(stage, state));
    }

    /** A function that was written for an earlier state may throw on a later one. Any change then counts. */
    private String orWholeState(S state, Supplier<String> function) {
        try {
            return function.get();
        } catch (RuntimeException e) {
            return JsonText.digest(Json.of(state).toString());
        }
    }
}
