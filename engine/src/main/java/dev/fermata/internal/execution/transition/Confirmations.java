package dev.fermata.internal.execution.transition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventData.ApprovalVoided;
import dev.fermata.internal.event.data.EventData.VoidCause;
import dev.fermata.internal.workflow.definition.Exit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The earlier stages that must confirm a change, because what they judged has changed or still may. Stored as JSON.
 *
 * @param pending the stages that must confirm before the execution continues, in order
 * @param watched the stages that become pending if what they judged changes: by a correction while the phase is
 *     {@code DEFERRED}, and otherwise by a step that follows an edit
 * @param then where the execution goes when nothing is pending; null for its current node
 */
public record Confirmations(
        Phase phase,
        List<Pending> pending,
        List<Watched> watched,
        @Nullable Exit then) {
    public enum Phase {
        /** The first pending stage is handled before anything else runs. */
        DUE,
        /** The execution's suspension asks the first pending stage. */
        ASKING,
        /** The first pending stage is a condition, and the execution is on the branch that it had not taken. */
        DETOUR,
        /** The execution is on a rejected or returned path, and the stages become due at its next approval. */
        DEFERRED,
        /** Nothing is pending. */
        WATCHING
    }

    /**
     * A node that has yet to judge the changed state: an approval, a condition, or one whose children have approvals.
     *
     * @param suspensionId of the approval that it gave, which is void; null if it gave none
     * @param node its name in the execution's present version, or in its own workflow
     * @param changedAt the approval at which the state was edited or sent back; null for a move
     * @param taken the edge that a condition took before the change
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Pending(
            @Nullable UUID suspensionId,
            String node,
            @Nullable String changedAt,
            @Nullable Exit taken) {
        /** The event that records its approval as void, if it had given one. */
        public Optional<Command.ReportedEvent> voided() {
            EventData event = new ApprovalVoided(changedAt == null ? VoidCause.MOVE : VoidCause.EDIT);
            return Optional.ofNullable(suspensionId)
                    .map(id -> new Command.ReportedEvent(event.type(), node, event.json(), null, id));
        }

        public Pending renamed(UnaryOperator<String> newName) {
            return new Pending(
                    suspensionId,
                    newName.apply(node),
                    changedAt == null ? null : newName.apply(changedAt),
                    taken instanceof Exit.To to ? new Exit.To(newName.apply(to.node())) : taken);
        }
    }

    /**
     * Fingerprints of what a stage saw of the state, to detect a later change.
     *
     * @param judge the node whose view is fingerprinted; for a stage of another workflow, the node that makes the
     *     change
     */
    public record Watched(Pending stage, String judge, List<String> fingerprints) {}

    /** Null if there is nothing to keep. */
    public static @Nullable Confirmations of(
            Phase phase, List<Pending> pending, List<Watched> watched, @Nullable Exit then) {
        if (!pending.isEmpty()) {
            return new Confirmations(phase, pending, watched, phase == Phase.DEFERRED ? null : then);
        }
        return watched.isEmpty()
                ? null
                : new Confirmations(phase == Phase.DEFERRED ? phase : Phase.WATCHING, pending, watched, null);
    }

    public static Confirmations orNone(@Nullable Confirmations confirmations) {
        return confirmations == null ? new Confirmations(Phase.WATCHING, List.of(), List.of(), null) : confirmations;
    }

    public static boolean isIn(@Nullable Confirmations confirmations, Phase phase) {
        return confirmations != null && confirmations.phase() == phase;
    }

    public @Nullable Confirmations withoutFirst() {
        return of(Phase.DUE, pending.subList(1, pending.size()), watched, then);
    }

    /**
     * Drops a condition or a child that the flow reaches again after a non-approval, since it sees the new state
     * anyway.
     */
    public @Nullable Confirmations passing(String node) {
        Predicate<Pending> stays =
                stage -> stage.suspensionId() != null || !stage.node().equals(node);
        return phase != Phase.DEFERRED
                ? this
                : of(
                        phase,
                        pending.stream().filter(stays).toList(),
                        watched.stream().filter(one -> stays.test(one.stage())).toList(),
                        null);
    }
}
