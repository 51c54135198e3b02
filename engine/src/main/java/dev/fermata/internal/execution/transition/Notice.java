package dev.fermata.internal.execution.transition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fermata.execution.ExecutionStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one execution tells another. A transition locks only its own execution, so it stores a notice, and a later
 * transition applies it to the other and deletes it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Notice.ChildMoved.class, name = "childMoved"),
    @JsonSubTypes.Type(value = Notice.Stop.class, name = "stop"),
    @JsonSubTypes.Type(value = Notice.Retry.class, name = "tryAgain"),
    @JsonSubTypes.Type(value = Notice.ItemsQueued.class, name = "itemsQueued")
})
public sealed interface Notice {
    /**
     * A child has a new status.
     *
     * @param undo what a child that has completed leaves for its parent to undo
     */
    record ChildMoved(
            Lineage child,
            ExecutionStatus from,
            ExecutionStatus to,
            @Nullable String outcome,
            List<PendingCleanup.Undo> undo)
            implements Notice {}

    /** The parent no longer wants this child. */
    record Stop() implements Notice {}

    /** The parent's failed items are being retried, and this one is stalled. */
    record Retry() implements Notice {}

    /** A batch tells itself that items it has just stored can now be read and started. */
    record ItemsQueued() implements Notice {}
}
