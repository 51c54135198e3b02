package dev.fermata.internal.execution.transition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fermata.execution.ExecutionStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message from one execution to another. A transition locks only its own execution, so it stores a notice, and a
 * later transition applies the notice to the other execution and deletes it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Notice.ChildMoved.class, name = "childMoved"),
    @JsonSubTypes.Type(value = Notice.Stop.class, name = "stop"),
    @JsonSubTypes.Type(value = Notice.Retry.class, name = "tryAgain"),
    @JsonSubTypes.Type(value = Notice.ItemsQueued.class, name = "itemsQueued")
})
public sealed interface Notice {
    Reply applyTo(ExecutionDraft draft);

    /**
     * A child has a new status.
     *
     * @param undo the undos that a completed child passes to its parent
     */
    record ChildMoved(
            Lineage child,
            ExecutionStatus from,
            ExecutionStatus to,
            @Nullable String outcome,
            List<PendingCleanup.Undo> undo)
            implements Notice {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return ChildRules.count(draft, this);
        }
    }

    /** The parent no longer needs this child. */
    record Stop() implements Notice {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return OperatorRules.stop(draft, null, "Its parent no longer needs it.");
        }
    }

    /** The parent's failed items are being retried, and this one is stalled. */
    record Retry() implements Notice {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return OperatorRules.tryAgain(draft, null);
        }
    }

    /** A batch sends this to itself to cause a new transition, which can read and start the items just stored. */
    record ItemsQueued() implements Notice {
        @Override
        public Reply applyTo(ExecutionDraft draft) {
            return Reply.APPLIED;
        }
    }
}
