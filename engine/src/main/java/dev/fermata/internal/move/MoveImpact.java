package dev.fermata.internal.move;

import static java.util.stream.Collectors.joining;

import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.Shown;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.ApprovalTrail;
import dev.fermata.internal.transition.Confirmations;
import dev.fermata.internal.transition.Confirmations.Pending;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.MovePlan;
import dev.fermata.internal.transition.SuspensionRow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a move changes of all that people have been shown.
 *
 * @param refreshed what the open request is to show; null if that stays the same
 * @param voidedVotes how many votes the open request loses
 * @param unconfirmed the earlier stages that have yet to approve the new state
 */
record MoveImpact(@Nullable Shown refreshed, int voidedVotes, List<Pending> unconfirmed) {
    /** Compares what the new version's approvals show with what was shown. It runs the workflows' functions. */
    record Finder<S>(MovePlan plan, Definition<S> target, Optional<Definition<?>> source, QueryStore queries) {
        MoveImpact of(ExecutionRow execution, SuspensionRow pending, S state) {
            Shown refreshed = target.graph()
                    .approval(plan.newNameOf(pending.node()))
                    .map(node -> node.shown(state))
                    .filter(shown -> !isSame(shown, whole(execution, pending).firstShown(), pending.node()))
                    .orElse(null);
            List<Pending> unconfirmed =
                    Stream.concat(renamed(execution), voided(execution, state)).toList();
            return new MoveImpact(
                    refreshed, refreshed == null ? 0 : pending.ballot().votes().size(), unconfirmed);
        }

        /** Those that an edit or an earlier move has left, as far as the new version can still ask them. */
        private Stream<Pending> renamed(ExecutionRow execution) {
            return Confirmations.pendingIn(execution.agenda().confirmations()).stream()
                    .map(stage -> new Pending(
                            stage.suspensionId(),
                            plan.newNameOf(stage.node()),
                            stage.editedAt() == null ? null : plan.newNameOf(stage.editedAt())))
                    .filter(stage -> target.graph().approval(stage.node()).isPresent());
        }

        private Stream<Pending> voided(ExecutionRow execution, S state) {
            if (execution.passes() <= 1 || target.graph().approvals().findAny().isEmpty()) {
                return Stream.empty();
            }
            ApprovalTrail trail = queries.approvalTrail(execution.id());
            return trail.standing().stream()
                    .filter(trail::isOwn)
                    .filter(visit -> target.graph()
                            .approval(plan.newNameOf(visit.node()))
                            .filter(node -> hasChanged(node.shown(state), execution, visit.last()))
                            .isPresent())
                    .map(visit -> new Pending(visit.id(), plan.newNameOf(visit.node()), null));
        }

        /** Steps may have changed the state since the approval, and only the old version can tell that from the move's doing. */
        private boolean hasChanged(Shown now, ExecutionRow execution, SuspensionRow approved) {
            return !isSame(
                            now,
                            new Shown(
                                    approved.title(), whole(execution, approved).payload()),
                            approved.node())
                    && source.flatMap(old -> shownBy(old, approved.node(), execution))
                            .filter(before -> isSame(now, before, approved.node()))
                            .isEmpty();
        }

        /** A request without a title shows its node's name, and a new name says nothing new. */
        private boolean isSame(Shown now, Shown before, String node) {
            return now.isSameAs(before)
                    || (before.title().equals(node) && now.isSameAs(new Shown(plan.newNameOf(node), before.payload())));
        }

        private static <T> Optional<Shown> shownBy(Definition<T> old, String node, ExecutionRow execution) {
            return old.graph()
                    .approval(node)
                    .map(stage -> stage.shown(new StoredValue<>(execution.state(), old.stateType()).read()));
        }

        private SuspensionRow whole(ExecutionRow execution, SuspensionRow withoutPayload) {
            return queries.suspension(execution.origin().tenant(), withoutPayload.id())
                    .orElseThrow();
        }
    }

    /** The sentences for the move's report, each with a space before it. */
    String describe() {
        String stages = unconfirmed.stream()
                .map(stage -> Text.quote(stage.node()))
                .distinct()
                .collect(joining(", "));
        return (refreshed == null
                        ? ""
                        : " Its request shows something else, and is refreshed"
                                + (voidedVotes == 0
                                        ? "."
                                        : ", which voids " + voidedVotes + (voidedVotes == 1 ? " vote." : " votes.")))
                + (unconfirmed.isEmpty()
                        ? ""
                        : " What was approved earlier is void, and must be confirmed at " + stages + ".");
    }
}
