package dev.fermata.internal.transition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.event.Event;
import dev.fermata.internal.definition.Exit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The earlier stages that must approve again before an execution goes on, because what they saw has changed.
 *
 * @param pending never empty, and oldest first
 * @param then where the execution goes when all have confirmed; null for the node that it is at
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Confirmations(
        List<Pending> pending, Phase phase, @Nullable Exit then) {
    /**
     * One stage that has yet to approve the change.
     *
     * @param suspensionId of its approval, which is void; null if a condition had left the stage out
     * @param node the stage's name in the execution's present version, or in its own workflow
     * @param editedAt the approval whose edit made it void; null if a move did
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Pending(
            @Nullable UUID suspensionId,
            String node,
            @Nullable String editedAt) {
        /** The event that records its approval as void, if it had given one. */
        public Optional<Stimulus.Visit> voided() {
            String data =
                    Details.of("cause", editedAt == null ? "move" : "edit").json();
            return Optional.ofNullable(suspensionId)
                    .map(id -> new Stimulus.Visit(Event.APPROVAL_VOIDED, node, data, null, id));
        }
    }

    public enum Phase {
        /** The first is asked before anything else runs. */
        DUE,
        /** The execution's suspension asks the first. */
        ASKING,
        /** The execution is on a rejected or returned path, and they fall due with its next approval. */
        DEFERRED
    }

    /** Null if there are none. */
    public static @Nullable Confirmations of(List<Pending> pending, Phase phase, @Nullable Exit then) {
        return pending.isEmpty() ? null : new Confirmations(pending, phase, then);
    }

    public static List<Pending> pendingIn(@Nullable Confirmations confirmations) {
        return confirmations == null ? List.of() : confirmations.pending();
    }

    public static boolean isIn(@Nullable Confirmations confirmations, Phase phase) {
        return confirmations != null && confirmations.phase() == phase;
    }
}
