package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.workflow.definition.BatchNode;
import dev.fermata.internal.workflow.definition.JoinNode;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a batch adds to its children: a queue of items, a bound on how many run, and a failure threshold. */
public final class BatchRules {
    /** The next page is read while this many rounds of items are still queued, so that the queue does not run dry. */
    private static final int ROUNDS_AHEAD = 4;

    /** How many of a batch's queued items could start now. */
    public record FreeSlots(UUID executionId, int pass, int items) {}

    private BatchRules() {}

    public static Stream<FreeSlots> roomIn(ExecutionRow execution) {
        return execution.agenda().fans().values().stream()
                .map(childGroup ->
                        new FreeSlots(execution.id(), childGroup.pass(), room(execution.status(), childGroup)))
                .filter(freeSlots -> freeSlots.items() > 0);
    }

    static void addPage(ExecutionDraft draft, NodeOutcome.AddItems page) {
        ChildGroup earlier = draft.agenda().fans().get(draft.node());
        if (earlier != null && earlier.isRetrying()) {
            // The page may hold those very items, so it is dropped, and read again when they have ended.
            ChildRules.store(draft, earlier.with(ChildGroup.Stage.REVISITED));
            draft.await(null);
            return;
        }
        BatchNode.Items items = page.items();
        ChildGroup childGroup = draft.agenda().openFan().orElseGet(() -> open(draft, earlier));
        int position = childGroup.counts().total();
        for (String state : items.states()) {
            draft.cause(new Effect.AddItem(new ItemRow(childGroup.pass(), position++, state, false)));
        }
        draft.cause(new Effect.SendNotice(draft.origin.id(), new Notice.ItemsQueued()));

        ChildGroup.Reading before = childGroup.reading();
        int expected = items.total() > 0 || before == null ? items.total() : before.expected();
        ChildGroup.Reading reading =
                new ChildGroup.Reading(page.plan(), items.next(), expected, before == null ? 0 : before.forgiven());
        draft.await(null);
        ChildRules.settle(
                draft,
                ChildRules.store(
                        draft,
                        childGroup
                                .with(reading)
                                .with(childGroup
                                        .counts()
                                        .plusQueued(items.states().size()))));
    }

    static Reply startItems(ExecutionDraft draft, List<ItemRow> queued) {
        for (ChildGroup childGroup : draft.agenda().fans().values()) {
            List<ItemRow> items = queued.stream()
                    .filter(item -> item.pass() == childGroup.pass())
                    .limit(room(draft.status(), childGroup))
                    .toList();
            for (ItemRow item : items) {
                BatchNode.Plan plan = requireNonNull(childGroup.reading()).plan();
                ChildRules.start(
                        draft,
                        childGroup,
                        item.position(),
                        new JoinNode.ChildStart(plan.child(), plan.node(), item.state()),
                        item.rerun());
                draft.cause(new Effect.MarkItem(item.pass(), item.position(), Effect.ItemStatus.STARTED));
            }
            ChildGroup.Counts counts =
                    childGroup.counts().plusQueued(-items.size()).plus(ExecutionStatus.RUNNING, items.size());
            ChildRules.settle(draft, ChildRules.store(draft, childGroup.with(counts)));
        }
        return Reply.APPLIED;
    }

    /** Stalls a batch that is over its threshold, and has a page read when one is due. Says if it stalled. */
    static boolean holds(ExecutionDraft draft, ChildGroup childGroup) {
        ChildGroup.Reading reading = requireNonNull(childGroup.reading());
        if (childGroup.counts().troubled() - reading.forgiven() > reading.plan().tolerated()) {
            draft.stall(Failure.of(
                    FailureCodes.TOO_MANY_FAILURES,
                    childGroup.counts().troubled() + " items have failed or stalled, and the batch tolerates "
                            + reading.plan().tolerated()
                            + ". Retry the failed items, retry the batch to go on without them,"
                            + " or cancel it."));
            return true;
        }
        if (draft.work() == null
                && childGroup.hasMorePages()
                && childGroup.counts().queued() < ROUNDS_AHEAD * reading.plan().concurrency()) {
            draft.await(WorkRow.ready(draft.now));
        }
        return false;
    }

    static void noteEnd(ExecutionDraft draft, Lineage item, ExecutionStatus status) {
        if (status == ExecutionStatus.FAILED) {
            draft.cause(new Effect.MarkItem(item.pass(), item.position(), Effect.ItemStatus.FAILED));
        } else if (status.hasEnded()) {
            draft.cause(new Effect.DeleteItem(item.pass(), item.position()));
        }
    }

    static ChildGroup dropUnstarted(ExecutionDraft draft, ChildGroup childGroup) {
        ChildGroup.Reading reading = requireNonNull(childGroup.reading());
        int queued = childGroup.counts().queued();
        draft.cause(new Effect.DeleteItems(childGroup.pass(), Effect.ItemStatus.QUEUED));
        return childGroup
                .with(new ChildGroup.Reading(reading.plan(), null, 0, 0))
                .with(childGroup.counts().plusQueued(-queued).plus(ExecutionStatus.CANCELLED, queued));
    }

    /** An operator goes on despite the failures so far. */
    static void forgive(ExecutionDraft draft) {
        draft.agenda()
                .openFan()
                .filter(childGroup -> childGroup.reading() != null)
                .ifPresent(childGroup -> ChildRules.store(
                        draft, childGroup.forgiving(childGroup.counts().troubled())));
    }

    /** Queues the failed items again and retries the stalled ones. Returns how many there were. */
    static int retryFailedItems(ExecutionDraft draft) {
        int retried = 0;
        for (ChildGroup childGroup : draft.agenda().fans().values()) {
            ChildGroup.Counts counts = childGroup.counts();
            if (childGroup.reading() != null && counts.troubled() > 0 && !wouldEscapeUndo(draft, childGroup)) {
                retried += counts.troubled();
                draft.cause(new Effect.RequeueFailedItems(childGroup.pass()));
                draft.cause(new Effect.NotifyChildren(childGroup.pass(), true, new Notice.Retry()));
                draft.cause(new Effect.SendNotice(draft.origin.id(), new Notice.ItemsQueued()));
                ChildRules.store(
                        draft,
                        childGroup.with(counts.plus(ExecutionStatus.FAILED, -counts.failed())
                                .plusQueued(counts.failed())));
            }
        }
        return retried;
    }

    /** Items that are undone together cannot be retried when the others have been undone, or an ancestor may do so. */
    private static boolean wouldEscapeUndo(ExecutionDraft draft, ChildGroup childGroup) {
        return requireNonNull(childGroup.reading()).plan().undoesItems()
                && childGroup.stage() == ChildGroup.Stage.CLOSED
                && (draft.status() == ExecutionStatus.FAILED || draft.origin.lineage() != null);
    }

    /** A new visit takes the place of the earlier one, whose failed items can then no longer be retried. */
    private static ChildGroup open(ExecutionDraft draft, @Nullable ChildGroup earlier) {
        if (earlier != null && earlier.counts().failed() > 0) {
            draft.cause(new Effect.DeleteItems(earlier.pass(), Effect.ItemStatus.FAILED));
        }
        return ChildRules.open(
                draft,
                new ChildGroup(
                        draft.node(), draft.passes(), ChildGroup.Stage.OPEN, false, ChildGroup.Counts.NONE, null));
    }

    private static int room(ExecutionStatus parent, ChildGroup childGroup) {
        ChildGroup.Reading reading = childGroup.reading();
        if (reading == null || (childGroup.stage() != ChildGroup.Stage.CLOSED && parent == ExecutionStatus.STALLED)) {
            return 0;
        }
        return Math.max(
                0,
                Math.min(
                        childGroup.counts().queued(),
                        reading.plan().concurrency() - childGroup.counts().running()));
    }
}
