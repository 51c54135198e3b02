package dev.fermata.internal.worker;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.fermata.internal.definition.ApprovalNode;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Graph;
import dev.fermata.internal.definition.JoinNode;
import dev.fermata.internal.definition.ParallelNode;
import dev.fermata.internal.definition.Rerouting;
import dev.fermata.internal.definition.Resolution;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.transition.ApprovalTrail;
import dev.fermata.internal.transition.ApprovalTrail.Visit;
import dev.fermata.internal.transition.Confirmations;
import dev.fermata.internal.transition.Confirmations.Pending;
import dev.fermata.internal.transition.Confirmations.Phase;
import dev.fermata.internal.transition.Cue;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.suspension.Verdict;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts an approval's result into the state, and finds the earlier approvals that an edit makes void. */
record EditCheck<S>(Graph<S> graph, ExecutionRow execution, QueryStore queries) {
    /** A state, what it needs confirmed, and which of those approvals have only now become void. */
    record Checked<S>(S state, @Nullable Confirmations confirmations, List<Pending> voided) {}

    Checked<S> afterApproval(ApprovalNode<S> node, Supplier<S> before, Cue cue) {
        Resolution resolution = JsonBinding.readOwn(cue.value().toString(), Resolution.class);
        boolean approved = resolution.verdict() == Verdict.APPROVED;
        if (Confirmations.isIn(earlier(), Phase.ASKING)) {
            return afterConfirmation(node, before.get(), cue, approved);
        }
        S state = node.absorb(before.get(), cue.value().toString());
        List<Pending> voided = List.of();
        if (!resolution.original().isEmpty()) {
            ApprovalTrail trail = queries.approvalTrail(execution.id());
            List<Visit> others = trail.standing().stream()
                    .filter(visit -> !visit.id().equals(execution.suspensionId()))
                    .toList();
            S unedited = node.absorb(before.get(), JsonBinding.write(resolution.withoutEdits()));
            voided = voidedBy(node, unedited, state, others, trail);
            if (!approved && !voided.isEmpty()) {
                // Nobody would be asked to confirm it, and a later round would take it for granted.
                return checked(unedited, List.of(), false, cue.exit());
            }
        }
        if (approved && Confirmations.isIn(earlier(), Phase.DEFERRED)) {
            // The flow has gone back, and will come to these stages by itself.
            Set<String> ahead = Sets.difference(graph.ahead(cue.exit()), Set.of(node.name()));
            List<Pending> behind = Confirmations.pendingIn(earlier()).stream()
                    .filter(stage -> !ahead.contains(stage.node()))
                    .toList();
            return new Checked<>(
                    state,
                    Confirmations.of(
                            Stream.concat(behind.stream(), voided.stream()).toList(), Phase.DUE, cue.exit()),
                    voided);
        }
        return checked(state, voided, approved, cue.exit());
    }

    /**
     * Branches work on copies of the state, so an edit in one meets what the others approved only when they are merged.
     *
     * @param mergedWithout gives the merged state without the branch at a position
     */
    Checked<S> afterJoin(JoinNode<S> node, S merged, IntFunction<S> mergedWithout, Exit exit) {
        Set<Pending> voided = new LinkedHashSet<>();
        if (node instanceof ParallelNode && graph.approvals().anyMatch(ApprovalNode::editable)) {
            int pass =
                    requireNonNull(execution.agenda().fans().get(node.name())).pass();
            ApprovalTrail trail = queries.approvalTrail(execution.id());
            List<Visit> inBranches = trail.standing().stream()
                    .filter(visit -> trail.childOf(visit, pass).isPresent())
                    .toList();
            for (Visit edited : inBranches) {
                if (edited.isEdited() && trail.isOwn(edited)) {
                    int branch = trail.childOf(edited, pass).orElseThrow();
                    List<Visit> others = inBranches.stream()
                            .filter(visit -> trail.childOf(visit, pass).orElseThrow() != branch)
                            .toList();
                    ApprovalNode<S> editing = graph.approval(edited.node()).orElseThrow();
                    S unedited = mergedWithout.apply(branch);
                    if (!editing.harmlessEdit().test(unedited, merged)) {
                        changedStages(editing, unedited, merged, others, trail)
                                .filter(stage -> voided.stream()
                                        .noneMatch(known -> Objects.equals(known.suspensionId(), stage.suspensionId())))
                                .forEachOrdered(voided::add);
                    }
                }
            }
        }
        boolean goesOn = exit instanceof Exit.To || exit.equals(node.next());
        return checked(merged, List.copyOf(voided), goesOn && !Confirmations.isIn(earlier(), Phase.DEFERRED), exit);
    }

    Checked<S> afterOtherWait(S state, Exit exit) {
        return checked(state, List.of(), Confirmations.isIn(earlier(), Phase.DUE), exit);
    }

    /** A confirmation records nothing, since its stage has recorded an approval already. A refusal is recorded for its path. */
    private Checked<S> afterConfirmation(ApprovalNode<S> node, S state, Cue cue, boolean approved) {
        List<Pending> pending = Confirmations.pendingIn(earlier());
        if (approved) {
            return new Checked<>(
                    state, Confirmations.of(pending.subList(1, pending.size()), Phase.DUE, cue.exit()), List.of());
        }
        boolean takesOwnPath = !ConfirmationRequests.isNotConfirmed(cue.exit());
        return checked(takesOwnPath ? node.absorb(state, cue.value().toString()) : state, List.of(), false, cue.exit());
    }

    private List<Pending> voidedBy(
            ApprovalNode<S> editing, S unedited, S edited, List<Visit> standing, ApprovalTrail trail) {
        if (editing.harmlessEdit().test(unedited, edited)) {
            return List.of();
        }
        Set<String> asked = Stream.concat(
                        standing.stream().filter(trail::isOwn).map(Visit::node),
                        Confirmations.pendingIn(earlier()).stream().map(Pending::node))
                .collect(toSet());
        Stream<Pending> missed = new Rerouting<>(graph, unedited, edited)
                .missedApprovals(editing.name(), editing.paths().approved()).stream()
                        .filter(node -> !asked.contains(node))
                        .map(node -> new Pending(null, node, editing.name()));
        return Stream.concat(changedStages(editing, unedited, edited, standing, trail), missed)
                .toList();
    }

    /** What a stage of another workflow would see of the edit cannot be told, so each of those is asked, once. */
    private Stream<Pending> changedStages(
            ApprovalNode<S> editing, S unedited, S edited, List<Visit> standing, ApprovalTrail trail) {
        Set<List<Object>> foreign = new HashSet<>();
        return standing.stream()
                .filter(visit -> graph.approval(visit.node())
                        .filter(any -> trail.isOwn(visit))
                        .map(stage -> !stage.shown(unedited).isSameAs(stage.shown(edited)))
                        .orElseGet(() -> foreign.add(List.of(
                                visit.last().workflow(),
                                visit.node(),
                                requireNonNull(visit.last().terms().ask())))))
                .map(visit -> new Pending(visit.id(), visit.node(), editing.name()));
    }

    private Checked<S> checked(S state, List<Pending> voided, boolean due, Exit exit) {
        List<Pending> all = Stream.concat(Confirmations.pendingIn(earlier()).stream(), voided.stream())
                .toList();
        return new Checked<>(state, Confirmations.of(all, due ? Phase.DUE : Phase.DEFERRED, due ? exit : null), voided);
    }

    private @Nullable Confirmations earlier() {
        return execution.agenda().confirmations();
    }
}
