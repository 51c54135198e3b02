package dev.fermata.internal.execution.transition;

import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.suspension.Decision;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A write that is not a difference between two snapshots, because it concerns more than a snapshot holds. */
public sealed interface Effect {
    /** A new child execution. */
    record Spawn(Change child) implements Effect {}

    record SendNotice(UUID target, Notice notice) implements Effect {}

    /** Tells each child of a pass that has not ended, or only each that is stalled. */
    record NotifyChildren(int pass, boolean onlyStalled, Notice notice) implements Effect {}

    /** Has the version written, which only a move changes. */
    record Moved() implements Effect {}

    /**
     * A new decision.
     *
     * @param seen the payload that it was made on; null if that is still the round's original
     */
    record Decided(
            UUID suspensionId,
            int seq,
            Decision decision,
            @Nullable String seen) implements Effect {}

    /** Stores what a completed sub-workflow or item has left to undo, under its number. */
    record KeepUndos(int seq, List<PendingCleanup.Undo> steps) implements Effect {}

    /** A move has changed what a request shows, so its decisions get a copy of what it showed until now. */
    record Refreshed(UUID suspensionId, ApprovalContent before) implements Effect {}

    record Keep(SignalRow signal) implements Effect {}

    record Consume(int seq) implements Effect {}

    /** A batch's item is queued, started or failed. One that ends in any other way is deleted. */
    enum ItemStatus {
        QUEUED,
        STARTED,
        FAILED
    }

    record AddItem(ItemRow item) implements Effect {}

    record MarkItem(int pass, int position, ItemStatus status) implements Effect {}

    record DeleteItem(int pass, int position) implements Effect {}

    record RequeueFailedItems(int pass) implements Effect {}

    record DeleteItems(int pass, ItemStatus status) implements Effect {}
}
