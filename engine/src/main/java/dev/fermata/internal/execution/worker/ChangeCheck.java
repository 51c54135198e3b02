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
 * Puts an approval's result into the state, and finds the earlier stages that must confirm again because an edit, an
 * answer or a correction changed what they judged.
 */
final class ChangeCheck<S> {
    /**
     * The state and the exit after a wait, with the confirmations that the state needs.
     *
     * @param found the stages that have just become pending
     */
    record Checked<S>(S state, Exit exit, @Nullable Confirmations confirmations, List<Pending> found) {}

    /**
     * The effect of an approval's edits and answers.
     *
     * @param without the state as it would be without them
     * @param found the stages that they affect
     * @param unchanged the stages that they do not affect yet, but may once a later step has run
     */
    private record Changes<S>(S without, List<Pending> found, List<Watched> unchanged) {}

    private final Graph<S> graph;
    private final ExecutionRow execution;
    private final StageTracker<S> tracker;
    private final Confirmations earlier;
    private final Supplier<ApprovalTrail> trail;

    ChangeCheck(Graph<S> graph, ExecutionRow execution, QueryStore queries) {
        this.graph = graph;
        this.execution = execution;
        this.tracker = new StageTracker<>(graph);
        this.earlier = Confirmations.orNone(execution.cleanup().confirmations());
        this.trail = Suppliers.memoize(() -> queries.approvalTrail(execution.id()));
    }

    Checked<S> afterApproval(ApprovalNode<S> node, Supplier<S> before, String json, Exit exit) {
        Resolution resolution = JsonBinding.read(json, Resolution.class);
        boolean approved = resolution.verdict() == Verdict.APPROVED;
        boolean confirming = earlier.phase() == Phase.ASKING;
        if (confirming && approved) {
            // Not recorded, since the stage has already recorded an approval.
            return new Checked<>(before.get(), exit, earlier.withoutFirst(), List.of());
        } else if (confirming && ConfirmationRequests.isNotConfirmed(exit)) {
            return afterOtherWait(before.get(), exit);
        }
        S state = node.recordResult(before.get(), json);
        if (confirming) {
            // A rejection or a return is recorded, because its path may need it.
            return afterSendingBack(node, state, exit);
        }
        Changes<S> changes = changes(node, before, resolution, state);
        if (!approved) {
            // Such changes are dropped: nobody would confirm them, and a later round would treat them as approved.
            return afterSendingBack(node, changes.found().isEmpty() ? state : changes.without(), exit);
        } else if (earlier.phase() != Phase.DEFERRED) {
            return proceed(
                    state, earlier.pending(), changes.found(), concat(earlier.watched(), changes.unchanged()), exit);
        }
        Predicate<Pending> isBypassed = stage -> !isAskedAnyway(stage, node, exit);
        S corrected = before.get();
        List<Pending> corrections = earlier.watched().stream()
                .filter(entry -> tracker.hasChanged(entry, corrected))
                .map(Watched::stage)
                .filter(isBypassed)
                .toList();
        return proceed(
                state,
                earlier.pending().stream().filter(isBypassed).toList(),
                concat(corrections, changes.found()),
                changes.unchanged(),
                exit);
    }

    /**
     * Branches work on copies of the state, so an edit in one can affect the others' approvals only at the merge.
     *
     * @param mergedWithout returns the merged state without the branch at a position
     */
    Checked<S> afterJoin(JoinNode<S> node, S merged, IntFunction<S> mergedWithout, Exit exit) {
        boolean continues = exit instanceof Exit.To || exit.equals(node.next());
        if (!continues
                || !(node instanceof ParallelNode<S>)
                || graph.approvals().noneMatch(ApprovalNode::editable)) {
            return afterOtherWait(merged, exit);
        }
        int pass = requireNonNull(execution.cleanup().childGroups().get(node.name()))
                .pass();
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
                        // The branch has already checked its own nodes, and those before the parallel node.
                        Set<String> seen = new PathTracer<>(graph, unedited).before(editing.name());
                        List<Visit> others = branches.values().stream()
                                .flatMap(List::stream)
                                .filter(visit -> !own.contains(visit))
                                .toList();
                        watchAll(node.name(), editing, unedited, others)
                                .filter(entry ->
                                        !seen.contains(entry.stage().node()) && tracker.hasChanged(entry, merged))
                                .forEach(entry -> found.add(entry.stage()));
                    }
                }));
        return found.isEmpty()
                ? afterOtherWait(merged, exit)
                : proceed(merged, earlier.pending(), found, earlier.watched(), exit);
    }

    Checked<S> afterOtherWait(S state, Exit exit) {
        Exit then = earlier.phase() == Phase.DUE ? exit : earlier.then();
        return new Checked<>(
                state, exit, Confirmations.of(earlier.phase(), earlier.pending(), earlier.watched(), then), List.of());
    }

    /** Compares the state with the one that would have been recorded without the edits, and without the answers too. */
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
            tracker.watchStages(node, unedited, standing(), trail.get()).forEach(entry -> {
                if (tracker.hasChanged(entry, state)) {
                    found.add(entry.stage());
                } else {
                    unchanged.add(entry);
                }
            });
            if (!tracker.terms(node, unedited).equals(tracker.terms(node, state))) {
                found.add(new Pending(execution.suspensionId(), node.name(), node.name(), null));
            }
        }
        if (answered) {
            // Answers are meant to add to the state, so only one that replaces a value counts as a change.
            tracker.watchStages(node, without, standing(), trail.get()).stream()
                    .filter(entry -> tracker.hasChanged(entry, unedited))
                    .filter(entry -> graph.approval(entry.judge())
                            .filter(stage -> stage.contentFor(without).isContainedIn(stage.contentFor(unedited)))
                            .isEmpty())
                    .forEach(entry -> found.add(entry.stage()));
        }
        tracker.watchPath(node.name(), node, without).stream()
                .filter(entry -> tracker.hasChanged(entry, state))
                .forEach(entry -> found.add(entry.stage()));
        return new Changes<>(without, found, unchanged);
    }

    /** Falls back on the earlier state, since a record function may throw without the required answers. */
    private S withoutAnswers(ApprovalNode<S> node, Supplier<S> before, Resolution resolution) {
        try {
            return node.recordResult(
                    before.get(), JsonBinding.write(resolution.withoutEdits().withoutAnswers()));
        } catch (RuntimeException e) {
            return before.get();
        }
    }

    /**
     * After a rejection, a return or a timeout. The path may correct the state and rejoin at a later stage, so the
     * earlier stages are watched.
     */
    private Checked<S> afterSendingBack(ApprovalNode<S> node, S state, Exit exit) {
        List<Watched> watched = new ArrayList<>(earlier.phase() == Phase.DEFERRED ? earlier.watched() : List.of());
        if (graph.reachableFrom(exit).stream()
                .anyMatch(name -> graph.approval(name).isPresent())) {
            watchAll(node.name(), node, state, standing())
                    .filter(entry -> watched.stream().noneMatch(known -> isSame(known.stage(), entry.stage())))
                    .forEachOrdered(watched::add);
        }
        return new Checked<>(
                state, exit, Confirmations.of(Phase.DEFERRED, earlier.pending(), watched, null), List.of());
    }

    /** Whether the flow, after going back, has asked the stage again or is still going to. */
    private boolean isAskedAnyway(Pending stage, ApprovalNode<S> approved, Exit onward) {
        Optional<Visit> visit = Optional.ofNullable(stage.suspensionId()).flatMap(trail.get()::find);
        if (visit.filter(earlierVisit -> trail.get().isApprovedAgain(earlierVisit, stage.node()))
                .isPresent()) {
            return true;
        }
        return stage.node().equals(approved.name())
                ? trail.get().hasStartedOver(stage.node())
                : graph.reachableFrom(onward).contains(stage.node());
    }

    private Checked<S> proceed(S state, List<Pending> known, List<Pending> found, List<Watched> watched, Exit exit) {
        List<Pending> pending = new ArrayList<>(known);
        found.stream()
                .filter(stage -> pending.stream().noneMatch(other -> isSame(stage, other)))
                .forEachOrdered(pending::add);
        List<Watched> stillWatched = watched.stream()
                .filter(entry -> pending.stream().noneMatch(stage -> isSame(stage, entry.stage())))
                .toList();
        Confirmations next = earlier.phase() == Phase.DETOUR
                ? Confirmations.of(Phase.DETOUR, pending, stillWatched, earlier.then())
                : Confirmations.of(Phase.DUE, pending, stillWatched, exit);
        return new Checked<>(state, exit, next, List.copyOf(pending.subList(known.size(), pending.size())));
    }

    /** Watches the given approvals, and the path to a node. */
    private Stream<Watched> watchAll(String pathTo, ApprovalNode<S> at, S state, List<Visit> approvals) {
        return concat(tracker.watchStages(at, state, approvals, trail.get()), tracker.watchPath(pathTo, at, state))
                .stream();
    }

    /** The approvals that stand, except the one that has just ended. */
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
