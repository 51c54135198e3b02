package dev.fermata.internal.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.definition.BatchNode;
import dev.fermata.internal.definition.JoinNode;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a batch adds to its children: a queue of items, a bound on how many run, and a failure threshold. */
public final class BatchRules {
    /** The next page is read while this many rounds of items are still queued, so that the queue does not run dry. */
    private static final int ROUNDS_AHEAD = 4;

    /** How many of a batch's queued items could start now. */
    public record Room(UUID executionId, int pass, int items) {}

    private BatchRules() {}

    public static Stream<Room> roomIn(ExecutionRow execution) {
        return execution.agenda().fans().values().stream()
                .map(fan -> new Room(execution.id(), fan.pass(), room(execution.status(), fan)))
                .filter(room -> room.items() > 0);
    }

    static void addPage(Draft draft, Next.AddItems page) {
        Fan earlier = draft.agenda().fans().get(draft.node());
        if (earlier != null && earlier.isRetrying()) {
            // The page may hold those very items, so it is dropped, and read again when they have ended.
            ChildRules.store(draft, earlier.with(Fan.Stage.REVISITED));
            draft.await(null);
            return;
        }
        BatchNode.Items items = page.items();
        Fan fan = draft.agenda().openFan().orElseGet(() -> open(draft, earlier));
        int position = fan.counts().total();
        for (String state : items.states()) {
            draft.cause(new Effect.AddItem(new ItemRow(fan.pass(), position++, state, false)));
        }
        draft.cause(new Effect.Tell(draft.origin.id(), new Notice.ItemsQueued()));

        Fan.Reading before = fan.reading();
        int expected = items.total() > 0 || before == null ? items.total() : before.expected();
        Fan.Reading reading =
                new Fan.Reading(page.plan(), items.next(), expected, before == null ? 0 : before.forgiven());
        draft.await(null);
        ChildRules.settle(
                draft,
                ChildRules.store(
                        draft,
                        fan.with(reading)
                                .with(fan.counts().plusQueued(items.states().size()))));
    }

    static void launch(Draft draft, Stimulus.Launch launch) {
        for (Fan fan : draft.agenda().fans().values()) {
            List<ItemRow> items = launch.items().stream()
                    .filter(item -> item.pass() == fan.pass())
                    .limit(room(draft.status(), fan))
                    .toList();
            for (ItemRow item : items) {
                BatchNode.Plan plan = requireNonNull(fan.reading()).plan();
                ChildRules.start(
                        draft,
                        fan,
                        item.position(),
                        new JoinNode.Seed(plan.child(), plan.node(), item.state()),
                        item.rerun());
                draft.cause(new Effect.MarkItem(item.pass(), item.position(), Effect.ItemStatus.STARTED));
            }
            Fan.Counts counts = fan.counts().plusQueued(-items.size()).plus(ExecutionStatus.RUNNING, items.size());
            ChildRules.settle(draft, ChildRules.store(draft, fan.with(counts)));
        }
    }

    /** Stalls a batch that is over its threshold, and has a page read when one is due. Says if it stalled. */
    static boolean holds(Draft draft, Fan fan) {
        Fan.Reading reading = requireNonNull(fan.reading());
        if (fan.counts().troubled() - reading.forgiven() > reading.plan().tolerated()) {
            draft.stall(Failure.of(
                    FailureCodes.TOO_MANY_FAILURES,
                    fan.counts().troubled() + " items have failed or stalled, and the batch tolerates "
                            + reading.plan().tolerated()
                            + ". Retry the failed items, retry the batch to go on without them,"
                            + " or cancel it."));
            return true;
        }
        if (draft.work() == null
                && fan.hasMorePages()
                && fan.counts().queued() < ROUNDS_AHEAD * reading.plan().concurrency()) {
            draft.await(WorkRow.ready(draft.now));
        }
        return false;
    }

    static void noteEnd(Draft draft, Lineage item, ExecutionStatus status) {
        if (status == ExecutionStatus.FAILED) {
            draft.cause(new Effect.MarkItem(item.pass(), item.position(), Effect.ItemStatus.FAILED));
        } else if (status.hasEnded()) {
            draft.cause(new Effect.DeleteItem(item.pass(), item.position()));
        }
    }

    static Fan dropUnstarted(Draft draft, Fan fan) {
        Fan.Reading reading = requireNonNull(fan.reading());
        int queued = fan.counts().queued();
        draft.cause(new Effect.DeleteItems(fan.pass(), Effect.ItemStatus.QUEUED));
        return fan.with(new Fan.Reading(reading.plan(), null, 0, 0))
                .with(fan.counts().plusQueued(-queued).plus(ExecutionStatus.CANCELLED, queued));
    }

    /** An operator goes on despite the failures so far. */
    static void forgive(Draft draft) {
        draft.agenda()
                .openFan()
                .filter(fan -> fan.reading() != null)
                .ifPresent(fan ->
                        ChildRules.store(draft, fan.forgiving(fan.counts().troubled())));
    }

    /** Queues the failed items again and retries the stalled ones. Returns how many there were. */
    static int retryFailedItems(Draft draft) {
        int retried = 0;
        for (Fan fan : draft.agenda().fans().values()) {
            Fan.Counts counts = fan.counts();
            if (fan.reading() != null && counts.troubled() > 0 && !wouldEscapeUndo(draft, fan)) {
                retried += counts.troubled();
                draft.cause(new Effect.RequeueFailedItems(fan.pass()));
                draft.cause(new Effect.TellChildren(fan.pass(), true, new Notice.TryAgain()));
                draft.cause(new Effect.Tell(draft.origin.id(), new Notice.ItemsQueued()));
                ChildRules.store(
                        draft,
                        fan.with(counts.plus(ExecutionStatus.FAILED, -counts.failed())
                                .plusQueued(counts.failed())));
            }
        }
        return retried;
    }

    /** Items that are undone together cannot be retried when the others have been undone, or an ancestor may do so. */
    private static boolean wouldEscapeUndo(Draft draft, Fan fan) {
        return requireNonNull(fan.reading()).plan().undoesItems()
                && fan.stage() == Fan.Stage.CLOSED
                && (draft.status() == ExecutionStatus.FAILED || draft.origin.lineage() != null);
    }

    /** A new visit takes the place of the earlier one, whose failed items can then no longer be retried. */
    private static Fan open(Draft draft, @Nullable Fan earlier) {
        if (earlier != null && earlier.counts().failed() > 0) {
            draft.cause(new Effect.DeleteItems(earlier.pass(), Effect.ItemStatus.FAILED));
        }
        return ChildRules.open(
                draft, new Fan(draft.node(), draft.passes(), Fan.Stage.OPEN, false, Fan.Counts.NONE, null));
    }

    private static int room(ExecutionStatus parent, Fan fan) {
        Fan.Reading reading = fan.reading();
        if (reading == null || (fan.stage() != Fan.Stage.CLOSED && parent == ExecutionStatus.STALLED)) {
            return 0;
        }
        return Math.max(
                0,
                Math.min(
                        fan.counts().queued(),
                        reading.plan().concurrency() - fan.counts().running()));
    }
}
