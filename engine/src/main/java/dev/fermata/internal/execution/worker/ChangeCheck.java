package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.ApprovalTrail.Visit;
import dev.fermata.internal.execution.transition.Confirmations;
import dev.fermata.internal.execution.transition.Confirmations.Pending;
import dev.fermata.internal.execution.transition.Confirmations.Phase;
import dev.fermata.internal.execution.transition.Confirmations.Watched;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.WaitResult;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.internal.workflow.definition.JoinNode;
import dev.fermata.internal.workflow.definition.ParallelNode;
import dev.fermata.internal.workflow.definition.PathTracer;
import dev.fermata.internal.workflow.definition.Resolution;
import dev.fermata.suspension.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the result of a wait into the state, and finds what an edit, an answer or a correction has changed for earlier
 * stages.
 */
final class ChangeCheck<S> {
    /** A state, what it needs confirmed, and which of that is new. */
    record Checked<S>(S state, @Nullable Confirmations confirmations, List<Pending> found) {}

    /** What an approval's voters have changed, and what a later step could still change because of that. */
    private record Changes<S>(S without, List<Pending> found, List<Watched> unchanged) {}

    private final Graph<S> graph;
    private final ExecutionRow execution;
    private final StageTracker<S> watch;
    private final Confirmations earlier;
    private final Supplier<ApprovalTrail> trail;

    ChangeCheck(Graph<S> graph, ExecutionRow execution, QueryStore queries) {
        this.graph = graph;
        this.execution = execution;
        this.watch = new StageTracker<>(graph);
        this.earlier = Confirmations.orNone(execution.agenda().confirmations());
        this.trail = Suppliers.memoize(() -> queries.approvalTrail(execution.id()));
    }

    Checked<S> afterApproval(ApprovalNode<S> node, Supplier<S> before, WaitResult waitResult) {
        Resolution resolution = JsonBinding.read(waitResult.value().toString(), Resolution.class);
        boolean approved = resolution.verdict() == Verdict.APPROVED;
        if (earlier.phase() == Phase.ASKING) {
            // A confirmation records nothing, since its stage has recorded an approval already. A refusal is recorded
            // for its path.
            return approved
                    ? new Checked<>(before.get(), earlier.withoutFirst(), List.of())
                    : ConfirmationRequests.isNotConfirmed(waitResult.exit())
                            ? afterOtherWait(before.get(), waitResult.exit())
                            : sentBack(
                                    node,
                                    node.recordResult(
                                            before.get(), waitResult.value().toString()),
                                    waitResult.exit());
        }
        S state = node.recordResult(before.get(), waitResult.value().toString());
        Changes<S> changes = changes(node, before, resolution, state);
        if (!approved) {
            // Nobody would be asked to confirm the changes, and a later round would take them for granted.
            return sentBack(node, changes.found().isEmpty() ? state : changes.without(), waitResult.exit());
        } else if (earlier.phase() != Phase.DEFERRED) {
            return goOn(
                    state,
                    earlier.pending(),
                    changes.found(),
                    concat(earlier.watched(), changes.unchanged()),
                    waitResult.exit());
        }
        Predicate<Pending> isBehind = stage -> !isAskedAnyway(stage, node, waitResult.exit());
        S corrected = before.get();
        List<Pending> corrections = earlier.watched().stream()
                .filter(one -> watch.hasChanged(one, corrected))
                .map(Watched::stage)
                .filter(isBehind)
                .toList();
        return goOn(
                state,
                earlier.pending().stream().filter(isBehind).toList(),
                concat(corrections, changes.found()),
                changes.unchanged(),
                waitResult.exit());
    }

    /**
     * Branches work on copies of the state, so an edit in one meets what the others approved only when they are merged.
     *
     * @param mergedWithout gives the merged state without the branch at a position
     */
    Checked<S> afterJoin(JoinNode<S> node, S merged, IntFunction<S> mergedWithout, Exit exit) {
        boolean goesOn = exit instanceof Exit.To || exit.equals(node.next());
        if (!goesOn || !(node instanceof ParallelNode<S>) || graph.approvals().noneMatch(ApprovalNode::editable)) {
            return afterOtherWait(merged, exit);
        }
        int pass = requireNonNull(execution.agenda().fans().get(node.name())).pass();
        Map<Integer, List<Visit>> branches = new TreeMap<>();
        standing()
                .forEach(visit -> trail.get()
                        .childOf(visit, pass)
                        .ifPresent(branch -> branches.computeIfAbsent(branch, any -> new ArrayList<>())
                                .add(visit)));
        List<Pending> found = new ArrayList<>();
        branches.forEach((branch, own) -> own.stream()
                .filter(visit -> visit.isEdited() && trail.get().isOwn(visit))
                .forEach(edited -> {
                    ApprovalNode<S> editing = graph.approval(edited.node()).orElseThrow();
                    S unedited = mergedWithout.apply(branch);
                    if (!editing.harmlessEdit().test(unedited, merged)) {
                        // The branch has seen to its own nodes, and to those before the parallel node.
                        Set<String> seen = new PathTracer<>(graph, unedited).before(editing.name());
                        List<Visit> others = branches.values().stream()
                                .flatMap(List::stream)
                                .filter(visit -> !own.contains(visit))
                                .toList();
                        concat(
                                        watch.ofStages(editing, unedited, others, trail.get()),
                                        watch.ofRoute(node.name(), editing, unedited))
                                .stream()
                                .filter(one -> !seen.contains(one.stage().node()) && watch.hasChanged(one, merged))
                                .forEach(one -> found.add(one.stage()));
                    }
                }));
        return found.isEmpty()
                ? afterOtherWait(merged, exit)
                : goOn(merged, earlier.pending(), found, earlier.watched(), exit);
    }

    Checked<S> afterOtherWait(S state, Exit exit) {
        Exit then = earlier.phase() == Phase.DUE ? exit : earlier.then();
        return new Checked<>(
                state, Confirmations.of(earlier.phase(), earlier.pending(), earlier.watched(), then), List.of());
    }

    /**
     * Compares the state with those that the stage would have recorded without its edits, and without its answers too.
     */
    private Changes<S> changes(ApprovalNode<S> node, Supplier<S> before, Resolution resolution, S state) {
        boolean edited = !resolution.original().isEmpty();
        boolean answered = resolution.decisions().stream()
                .anyMatch(decision -> decision.answers().isPresent());
        if (!edited && !answered) {
            return new Changes<>(state, List.of(), List.of());
        }
        S unedited = edited ? node.recordResult(before.get(), JsonBinding.write(resolution.withoutEdits())) : state;
        S without = answered ? withoutAnswers(node, before, resolution) : unedited;
        if (node.harmlessEdit().test(without, state)) {
            return new Changes<>(without, List.of(), List.of());
        }
        List<Pending> found = new ArrayList<>();
        List<Watched> unchanged = new ArrayList<>();
        if (edited) {
            watch.ofStages(node, unedited, standing(), trail.get()).forEach(one -> {
                if (watch.hasChanged(one, state)) {
                    found.add(one.stage());
                } else {
                    unchanged.add(one);
                }
            });
            if (!watch.terms(node, unedited).equals(watch.terms(node, state))) {
                found.add(new Pending(execution.suspensionId(), node.name(), node.name(), null));
            }
        }
        if (answered) {
            // Answers are there to be added to the state, so only one that replaces a value counts.
            watch.ofStages(node, without, standing(), trail.get()).stream()
                    .filter(one -> watch.hasChanged(one, unedited))
                    .filter(one -> graph.approval(one.judge())
                            .filter(stage -> stage.shown(without).isKeptIn(stage.shown(unedited)))
                            .isEmpty())
                    .forEach(one -> found.add(one.stage()));
        }
        watch.ofRoute(node.name(), node, without).stream()
                .filter(one -> watch.hasChanged(one, state))
                .forEach(one -> found.add(one.stage()));
        return new Changes<>(without, found, unchanged);
    }

    /**
     * A record function may count on the answers that the form requires. The state as it was is then the nearest thing.
     */
    private S withoutAnswers(ApprovalNode<S> node, Supplier<S> before, Resolution resolution) {
        try {
            return node.recordResult(
                    before.get(), JsonBinding.write(resolution.withoutEdits().withoutAnswers()));
        } catch (RuntimeException e) {
            return before.get();
        }
    }

    /** The path may correct the state and come back to a later stage, so what the earlier ones make of it is noted. */
    private Checked<S> sentBack(ApprovalNode<S> node, S state, Exit exit) {
        List<Watched> watched = new ArrayList<>(earlier.phase() == Phase.DEFERRED ? earlier.watched() : List.of());
        if (graph.ahead(exit).stream().anyMatch(name -> graph.approval(name).isPresent())) {
            concat(watch.ofStages(node, state, standing(), trail.get()), watch.ofRoute(node.name(), node, state))
                    .stream()
                    .filter(one -> watched.stream().noneMatch(known -> isSame(known.stage(), one.stage())))
                    .forEachOrdered(watched::add);
        }
        return new Checked<>(state, Confirmations.of(Phase.DEFERRED, earlier.pending(), watched, null), List.of());
    }

    /** Whether the flow, which has gone back, has come to the stage again or is still to. */
    private boolean isAskedAnyway(Pending stage, ApprovalNode<S> approved, Exit onward) {
        Optional<Visit> visit = Optional.ofNullable(stage.suspensionId()).flatMap(trail.get()::find);
        if (visit.filter(made -> trail.get().isApprovedAgain(made, stage.node()))
                .isPresent()) {
            return true;
        }
        return stage.node().equals(approved.name())
                ? trail.get().hasStartedOver(stage.node())
                : graph.ahead(onward).contains(stage.node());
    }

    private Checked<S> goOn(S state, List<Pending> known, List<Pending> found, List<Watched> watched, Exit exit) {
        List<Pending> pending = new ArrayList<>(known);
        found.stream()
                .filter(stage -> pending.stream().noneMatch(other -> isSame(stage, other)))
                .forEachOrdered(pending::add);
        List<Watched> still = watched.stream()
                .filter(one -> pending.stream().noneMatch(stage -> isSame(stage, one.stage())))
                .toList();
        Confirmations next = earlier.phase() == Phase.DETOUR
                ? Confirmations.of(Phase.DETOUR, pending, still, earlier.then())
                : Confirmations.of(Phase.DUE, pending, still, exit);
        return new Checked<>(state, next, List.copyOf(pending.subList(known.size(), pending.size())));
    }

    /** Apart from the approval that has just ended. */
    private List<Visit> standing() {
        return trail.get().standing().stream()
                .filter(visit -> !visit.id().equals(execution.suspensionId()))
                .toList();
    }

    private static boolean isSame(Pending one, Pending other) {
        return one.node().equals(other.node()) && Objects.equals(one.suspensionId(), other.suspensionId());
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
