package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.execution.transition.ChildGroup.Counts;
import dev.fermata.internal.execution.transition.ChildGroup.Reading;
import dev.fermata.internal.execution.transition.ChildGroup.Stage;
import dev.fermata.internal.workflow.definition.BatchNode;
import dev.fermata.internal.workflow.definition.JoinNode;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a batch adds to {@link ChildRules}: a queue of items, a concurrency limit and a failure threshold. */
public final class BatchRules {
    /** The next page is read when fewer items are queued than this many times the concurrency. */
    private static final int READ_AHEAD_FACTOR = 4;

    /** How many of a batch's queued items could start now. */
    public record FreeSlots(UUID executionId, int pass, int items) {}

    private BatchRules() {}

    public static Stream<FreeSlots> freeSlotsOf(ExecutionRow execution) {
        return execution.cleanup().childGroups().values().stream()
                .map(group -> new FreeSlots(execution.id(), group.pass(), freeSlots(execution.status(), group)))
                .filter(slots -> slots.items() > 0);
    }

    static void addPage(ExecutionDraft draft, NodeOutcome.AddItems page) {
        ChildGroup earlier = draft.cleanup().childGroups().get(draft.node());
        if (earlier != null && earlier.isRetrying()) {
            // The page may contain the items being retried, so drop it and read it again when they have ended.
            ChildRules.store(draft, earlier.with(Stage.REVISITED));
            draft.await(null);
            return;
        }
        BatchNode.Items items = page.items();
        ChildGroup group = draft.cleanup().openChildGroup().orElseGet(() -> open(draft, earlier));
        int position = group.counts().total();
        for (String state : items.states()) {
            draft.addEffect(new Effect.AddItem(new ItemRow(group.pass(), position++, state, false)));
        }
        draft.addEffect(new Effect.SendNotice(draft.origin.id(), new Notice.ItemsQueued()));

        Reading before = group.reading();
        int expected = items.total() > 0 || before == null ? items.total() : before.expected();
        Reading reading = new Reading(page.plan(), items.next(), expected, before == null ? 0 : before.forgiven());
        draft.await(null);
        Counts counts = group.counts().plusQueued(items.states().size());
        ChildRules.update(draft, group.with(reading).with(counts));
    }

    static Reply startItems(ExecutionDraft draft, List<ItemRow> queued) {
        for (ChildGroup group : draft.cleanup().childGroups().values()) {
            List<ItemRow> items = queued.stream()
                    .filter(item -> item.pass() == group.pass())
                    .limit(freeSlots(draft.status(), group))
                    .toList();
            for (ItemRow item : items) {
                BatchNode.Plan plan = requireNonNull(group.reading()).plan();
                JoinNode.ChildStart start = new JoinNode.ChildStart(plan.child(), plan.node(), item.state());
                ChildRules.start(draft, group, item.position(), start, item.rerun());
                draft.addEffect(new Effect.MarkItem(item.pass(), item.position(), Effect.ItemStatus.STARTED));
            }
            Counts counts = group.counts().plusQueued(-items.size()).plus(ExecutionStatus.RUNNING, items.size());
            ChildRules.update(draft, group.with(counts));
        }
        return Reply.APPLIED;
    }

    /** Stalls a batch that is over its threshold and returns true. Otherwise queues a page read if one is due. */
    static boolean stallOrReadAhead(ExecutionDraft draft, ChildGroup group) {
        Reading reading = requireNonNull(group.reading());
        int failures = group.counts().failedOrStalled();
        int tolerated = reading.plan().tolerated();
        if (failures - reading.forgiven() > tolerated) {
            draft.stall(Failure.of(
                    FailureCodes.TOO_MANY_FAILURES,
                    failures + " items have failed or stalled, and the batch tolerates " + tolerated
                            + ". Retry the failed items, retry the batch to go on without them, or cancel it."));
            return true;
        }
        if (draft.work() == null
                && group.hasMorePages()
                && group.counts().queued() < READ_AHEAD_FACTOR * reading.plan().concurrency()) {
            draft.await(WorkRow.ready(draft.now));
        }
        return false;
    }

    static void updateItem(ExecutionDraft draft, Lineage item, ExecutionStatus status) {
        if (status == ExecutionStatus.FAILED) {
            draft.addEffect(new Effect.MarkItem(item.pass(), item.position(), Effect.ItemStatus.FAILED));
        } else if (status.hasEnded()) {
            draft.addEffect(new Effect.DeleteItem(item.pass(), item.position()));
        }
    }

    static ChildGroup dropUnstarted(ExecutionDraft draft, ChildGroup group) {
        Reading reading = requireNonNull(group.reading());
        int queued = group.counts().queued();
        draft.addEffect(new Effect.DeleteItems(group.pass(), Effect.ItemStatus.QUEUED));
        return group.with(new Reading(reading.plan(), null, 0, 0))
                .with(group.counts().plusQueued(-queued).plus(ExecutionStatus.CANCELLED, queued));
    }

    /** An operator continues the batch, so the failures so far no longer count against its threshold. */
    static void acceptFailures(ExecutionDraft draft) {
        draft.cleanup()
                .openChildGroup()
                .filter(group -> group.reading() != null)
                .ifPresent(group ->
                        ChildRules.store(draft, group.accepting(group.counts().failedOrStalled())));
    }

    /** Queues the failed items again and retries the stalled ones. Returns how many there were. */
    static int retryFailedItems(ExecutionDraft draft) {
        int retried = 0;
        for (ChildGroup group : draft.cleanup().childGroups().values()) {
            Counts counts = group.counts();
            if (group.reading() != null && counts.failedOrStalled() > 0 && !wouldEscapeUndo(draft, group)) {
                retried += counts.failedOrStalled();
                draft.addEffect(new Effect.RequeueFailedItems(group.pass()));
                draft.addEffect(new Effect.NotifyChildren(group.pass(), true, new Notice.Retry()));
                draft.addEffect(new Effect.SendNotice(draft.origin.id(), new Notice.ItemsQueued()));
                int failed = counts.failed();
                ChildRules.store(
                        draft,
                        group.with(counts.plus(ExecutionStatus.FAILED, -failed).plusQueued(failed)));
            }
        }
        return retried;
    }

    /**
     * Whether a retried item could miss the undo of its batch, which has already run or which an ancestor may start.
     */
    private static boolean wouldEscapeUndo(ExecutionDraft draft, ChildGroup group) {
        return requireNonNull(group.reading()).plan().undoesItems()
                && group.stage() == Stage.CLOSED
                && (draft.status() == ExecutionStatus.FAILED || draft.origin.lineage() != null);
    }

    /** A new visit to the node replaces the earlier one, whose failed items can then no longer be retried. */
    private static ChildGroup open(ExecutionDraft draft, @Nullable ChildGroup earlier) {
        if (earlier != null && earlier.counts().failed() > 0) {
            draft.addEffect(new Effect.DeleteItems(earlier.pass(), Effect.ItemStatus.FAILED));
        }
        return ChildRules.open(draft, false, Counts.NONE);
    }

    private static int freeSlots(ExecutionStatus parent, ChildGroup group) {
        Reading reading = group.reading();
        if (reading == null || (group.stage() != Stage.CLOSED && parent == ExecutionStatus.STALLED)) {
            return 0;
        }
        int unused = reading.plan().concurrency() - group.counts().running();
        return Math.max(0, Math.min(group.counts().queued(), unused));
    }
}
