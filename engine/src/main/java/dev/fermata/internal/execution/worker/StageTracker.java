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

/** Fingerprints how earlier stages judge a state, and finds which of them would judge a later state differently. */
record StageTracker<S>(Graph<S> graph) {
    /**
     * Watches the approvals that stand. A stage of another workflow cannot be evaluated here, so it counts as changed
     * whenever the approval {@code at} does.
     */
    List<Watched> watchStages(ApprovalNode<S> at, S state, List<Visit> standing, ApprovalTrail trail) {
        Set<List<Object>> foreign = new HashSet<>();
        Map<String, List<String>> byJudge = new HashMap<>();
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
                        byJudge.computeIfAbsent(judge, node -> fingerprints(node, state))));
            }
        }
        return watched;
    }

    /** Watches the conditions and the children on the path to a node, since they may have bypassed approvals. */
    List<Watched> watchPath(String node, ApprovalNode<S> at, S state) {
        PathTracer<S> tracer = new PathTracer<>(graph, state);
        return tracer.before(node).stream()
                .map(graph::node)
                .flatMap(earlier -> watch(earlier, at, tracer).stream())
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
        PathTracer<S> tracer = new PathTracer<>(graph, state);
        return tracer.from(new Exit.To(graph.start()), any -> true).contains(stage.node())
                && !tracer.exitsOf(graph.node(stage.node())).contains(stage.taken());
    }

    /** Whom a stage asks, and its quorums. Empty for a stage in a loop, whose functions now describe its next pass. */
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

    /** How a node judges a state, in a form that can be stored and compared later. */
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
        String content = orWholeState(state, () -> {
            ApprovalContent now = stage.contentFor(state);
            return now.title() + JsonText.digest(now.payload());
        });
        return SuspensionRow.digestOf(content + terms(stage, state));
    }

    /**
     * A function may throw on a state from later in the flow. The whole state's digest is then used, so any change
     * counts.
     */
    private String orWholeState(S state, Supplier<String> function) {
        try {
            return function.get();
        } catch (RuntimeException e) {
            return JsonText.digest(Json.of(state).toString());
        }
    }
}
