package dev.fermata.internal.execution.transition;

import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.suspension.Decision;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A write that cannot be derived from the two snapshots of a {@link Change}, because no snapshot holds its rows. */
public sealed interface Effect {
    /** One for each record, so that the store can switch over them. It writes effects in this order. */
    enum Kind {
        SPAWN,
        DECIDED,
        MOVED,
        REFRESHED,
        STORE_SIGNAL,
        CONSUME_SIGNAL,
        SEND_NOTICE,
        NOTIFY_CHILDREN,
        STORE_UNDOS,
        ADD_ITEM,
        MARK_ITEM,
        DELETE_ITEM,
        REQUEUE_FAILED_ITEMS,
        DELETE_ITEMS
    }

    Kind kind();

    /** A new child execution. */
    record Spawn(Change child) implements Effect {
        @Override
        public Kind kind() {
            return Kind.SPAWN;
        }
    }

    record SendNotice(UUID target, Notice notice) implements Effect {
        @Override
        public Kind kind() {
            return Kind.SEND_NOTICE;
        }
    }

    /** Sends the notice to each child of a pass that has not ended, or only to those that are stalled. */
    record NotifyChildren(int pass, boolean onlyStalled, Notice notice) implements Effect {
        @Override
        public Kind kind() {
            return Kind.NOTIFY_CHILDREN;
        }
    }

    /** Writes the execution's version, which only a move changes. */
    record Moved() implements Effect {
        @Override
        public Kind kind() {
            return Kind.MOVED;
        }
    }

    /**
     * A new decision.
     *
     * @param seen the payload that it was made on; null if that is still the round's original
     */
    record Decided(
            UUID suspensionId,
            int seq,
            Decision decision,
            @Nullable String seen) implements Effect {
        @Override
        public Kind kind() {
            return Kind.DECIDED;
        }
    }

    /** Stores the undos of a completed sub-workflow or item under a sequence number. */
    record StoreUndos(int seq, List<PendingCleanup.Undo> steps) implements Effect {
        @Override
        public Kind kind() {
            return Kind.STORE_UNDOS;
        }
    }

    /** A move has changed what a request shows, so its existing decisions get a copy of the old content. */
    record Refreshed(UUID suspensionId, ApprovalContent before) implements Effect {
        @Override
        public Kind kind() {
            return Kind.REFRESHED;
        }
    }

    record StoreSignal(SignalRow signal) implements Effect {
        @Override
        public Kind kind() {
            return Kind.STORE_SIGNAL;
        }
    }

    record ConsumeSignal(int seq) implements Effect {
        @Override
        public Kind kind() {
            return Kind.CONSUME_SIGNAL;
        }
    }

    /** A batch's item is queued, started or failed. One that ends in any other way is deleted. */
    enum ItemStatus {
        QUEUED,
        STARTED,
        FAILED
    }

    record AddItem(ItemRow item) implements Effect {
        @Override
        public Kind kind() {
            return Kind.ADD_ITEM;
        }
    }

    record MarkItem(int pass, int position, ItemStatus status) implements Effect {
        @Override
        public Kind kind() {
            return Kind.MARK_ITEM;
        }
    }

    record DeleteItem(int pass, int position) implements Effect {
        @Override
        public Kind kind() {
            return Kind.DELETE_ITEM;
        }
    }

    record RequeueFailedItems(int pass) implements Effect {
        @Override
        public Kind kind() {
            return Kind.REQUEUE_FAILED_ITEMS;
        }
    }

    record DeleteItems(int pass, ItemStatus status) implements Effect {
        @Override
        public Kind kind() {
            return Kind.DELETE_ITEMS;
        }
    }
}
