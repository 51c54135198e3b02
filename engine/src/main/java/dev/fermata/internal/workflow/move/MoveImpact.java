package dev.fermata.internal.workflow.move;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.Confirmations;
import dev.fermata.internal.execution.transition.Confirmations.Pending;
import dev.fermata.internal.execution.transition.Confirmations.Phase;
import dev.fermata.internal.execution.transition.Confirmations.Watched;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.MovePlan;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.PathTracer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a move changes what approvers have been shown.
 *
 * @param refreshed the new content of the open request; null if it is unchanged
 * @param voidedVotes how many votes the open request loses
 * @param confirmations the stages that must confirm the new state
 */
record MoveImpact(
        @Nullable ApprovalContent refreshed,
        int voidedVotes,
        @Nullable Confirmations confirmations) {
    /** Compares what the new version's approvals show with what was shown. It runs the workflows' functions. */
    record Finder<S>(
            MovePlan plan,
            Definition<S> target,
            Optional<Definition<?>> source,
            Set<String> oldNodes,
            QueryStore queries) {
        MoveImpact of(ExecutionRow execution, SuspensionRow pending, String newState) {
            S state = target.readState(newState);
            ApprovalContent refreshed = target.graph()
                    .approval(plan.newNameOf(pending.node()))
                    .map(node -> node.contentFor(state))
                    .filter(content ->
                            !isSame(content, withPayload(execution, pending).firstShown(), pending.node()))
                    .orElse(null);
            Confirmations before = Confirmations.orNone(execution.cleanup().confirmations());
            Supplier<ApprovalTrail> trail = Suppliers.memoize(() -> queries.approvalTrail(execution.id()));
            List<Pending> unconfirmed = Streams.concat(
                            before.pending().stream()
                                    .map(stage -> stage.renamed(plan::newNameOf))
                                    .filter(this::isInTarget),
                            voided(execution, state, trail),
                            missed(execution, state, trail))
                    .distinct()
                    .toList();
            List<Watched> watched = before.watched().stream()
                    .map(entry -> new Watched(
                            entry.stage().renamed(plan::newNameOf),
                            plan.newNameOf(entry.judge()),
                            entry.fingerprints()))
                    .filter(entry ->
                            isInTarget(entry.stage()) && target.graph().nodes().containsKey(entry.judge()))
                    .toList();
            Phase phase = before.phase() == Phase.DEFERRED ? Phase.DEFERRED : Phase.DUE;
            return new MoveImpact(
                    refreshed,
                    refreshed == null ? 0 : pending.ballot().votes().size(),
                    Confirmations.of(phase, unconfirmed, watched, null));
        }

        /** A stage that the new version has dropped need not confirm. */
        private boolean isInTarget(Pending stage) {
            Node<S> node = target.graph().nodes().get(stage.node());
            return node != null
                    && switch (node.kind().approvalRole()) {
                        case ASKS, CHOOSES_CHILDREN -> !(stage.taken() instanceof Exit.To);
                        case CHOOSES_PATH ->
                            stage.taken() instanceof Exit.To to
                                    && target.graph().nodes().containsKey(to.node());
                        case NONE -> false;
                    };
        }

        /** The approvals that the execution bypassed on the old version, and that the new state would have reached. */
        private Stream<Pending> missed(ExecutionRow execution, S state, Supplier<ApprovalTrail> trail) {
            return new PathTracer<>(target.graph(), state)
                    .before(plan.newNameOf(execution.node())).stream()
                            .filter(node -> oldNodes.contains(node)
                                    && target.graph().approval(node).isPresent())
                            .filter(node -> trail.get().askedNodes().stream()
                                    .map(plan::newNameOf)
                                    .noneMatch(node::equals))
                            .filter(node -> source.isEmpty() || !wouldHaveAsked(source.get(), execution, node))
                            .map(node -> new Pending(null, node, null, null));
        }

        /** Whether the old version's path has the node too. If so, a step changed the path, not the move. */
        private <T> boolean wouldHaveAsked(Definition<T> old, ExecutionRow execution, String node) {
            return new PathTracer<>(old.graph(), old.readState(execution.state()))
                    .before(execution.node()).stream().map(plan::newNameOf).anyMatch(node::equals);
        }

        private Stream<Pending> voided(ExecutionRow execution, S state, Supplier<ApprovalTrail> trail) {
            if (execution.passes() <= 1 || target.graph().approvals().findAny().isEmpty()) {
                return Stream.empty();
            }
            return trail.get().standing().stream()
                    .filter(trail.get()::isOwn)
                    .filter(visit -> target.graph()
                            .approval(plan.newNameOf(visit.node()))
                            .filter(node -> hasChanged(node.contentFor(state), execution, visit.last()))
                            .isPresent())
                    .map(visit -> new Pending(visit.id(), plan.newNameOf(visit.node()), null, null));
        }

        /**
         * Whether the move changes what an approval shows. Steps may also have changed the state since the approval, so
         * the old version, if this instance holds it, is asked what it would show now.
         */
        private boolean hasChanged(ApprovalContent now, ExecutionRow execution, SuspensionRow approved) {
            String payload = withPayload(execution, approved).payload();
            return !isSame(now, new ApprovalContent(approved.title(), payload), approved.node())
                    && source.flatMap(old -> contentIn(old, approved.node(), execution))
                            .filter(before -> isSame(now, before, approved.node()))
                            .isEmpty();
        }

        /** A request without a title shows its node's name, so renaming the node does not count as a change. */
        private boolean isSame(ApprovalContent now, ApprovalContent before, String node) {
            return now.isSameAs(before)
                    || (before.title().equals(node)
                            && now.isSameAs(new ApprovalContent(plan.newNameOf(node), before.payload())));
        }

        private static <T> Optional<ApprovalContent> contentIn(Definition<T> old, String node, ExecutionRow execution) {
            return old.graph().approval(node).map(stage -> stage.contentFor(old.readState(execution.state())));
        }

        private SuspensionRow withPayload(ExecutionRow execution, SuspensionRow withoutPayload) {
            return queries.suspension(execution.origin().tenant(), withoutPayload.id())
                    .orElseThrow();
        }
    }

    boolean needsNewApproval() {
        return refreshed != null
                || !Confirmations.orNone(confirmations).pending().isEmpty();
    }

    /** The sentences for the move's report, each with a leading space. */
    String describe() {
        String stages = Confirmations.orNone(confirmations).pending().stream()
                .map(stage -> Text.quote(stage.node()))
                .distinct()
                .collect(joining(", "));
        String votes = voidedVotes == 0 ? "" : ", which voids " + voidedVotes + (voidedVotes == 1 ? " vote" : " votes");
        return (refreshed == null ? "" : " Its request shows something else, and is refreshed" + votes + ".")
                + (stages.isEmpty() ? "" : " The new state must be confirmed at " + stages + ".");
    }
}
