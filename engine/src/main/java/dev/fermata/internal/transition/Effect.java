package dev.fermata.internal.transition;

import java.util.UUID;

/** A write that is not a difference between two snapshots, because it concerns more rows than a snapshot may hold. */
public sealed interface Effect {
    /** A new child execution. */
    record Spawn(Change child) implements Effect {}

    record Tell(UUID target, Notice notice) implements Effect {}

    /** Tells each child of a pass that has not ended, or only each that is stalled. */
    record TellChildren(int pass, boolean onlyStalled, Notice notice) implements Effect {}

    /** Has the columns written that only a move changes: the version, and this suspension's node and policy. */
    record Moved(UUID suspensionId) implements Effect {}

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
