package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.BatchRules;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.ItemRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.SignalRow;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.transition.SuspensionRow;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The reads and writes of the one write path, in the order in which a transaction uses them. */
public interface TransitionStore {
    /** What to do about a lock that someone else holds. */
    enum LockMode {
        /** Leave that execution out. A batch must never wait. */
        SKIP,
        WAIT
    }

    /**
     * What a transaction holds.
     *
     * @param now the database's time, read after the locks were taken
     * @param owners the execution of each named suspension that exists, whether or not it could be locked
     * @param busy executions that exist, but are locked by someone else
     */
    record Locked(Instant now, Map<UUID, Snapshot> snapshots, Map<UUID, UUID> owners, Set<UUID> busy) {}

    /** Locks these executions and those of these suspensions, and only then reads what they own. */
    Locked lock(Transaction transaction, Set<UUID> executions, Set<UUID> suspensions, LockMode lockMode);

    /**
     * For executions that are locked: their unconsumed signals, and those with one of the keys.
     *
     * @param awaited the names whose earliest signal is read with its payload
     */
    Map<UUID, List<SignalRow>> signals(
            Transaction transaction, Set<UUID> executions, Set<String> keys, Set<String> awaited);

    /** For executions that are locked: as many of their batches' first queued items as there is room for. */
    Map<UUID, List<ItemRow>> queuedItems(Transaction transaction, List<BatchRules.FreeSlots> rooms);

    /** Those of these executions that are closing, or that an ancestor who is closing waits for. Takes no locks. */
    Set<UUID> closingOrBelowOne(Transaction transaction, Set<UUID> executions);

    /** False only if the execution's approval trail has no visit to this node of its own workflow. Takes no locks. */
    boolean mayHaveAsked(UUID executionId, String node);

    /** False only if the approval trail would not call the visit void that has this as its last level. Takes no locks. */
    boolean mayBeVoid(SuspensionRow approval);

    /** Inserts new executions, and returns the ids of those whose id and key were both free. */
    Set<UUID> insert(Transaction transaction, List<ExecutionRow> executions);

    /** For each origin that could not be inserted, by its id: the execution that has its id or its key. */
    Map<UUID, ExecutionRow> rivalsOf(Transaction transaction, List<Origin> origins);

    /**
     * Writes the changes, and returns the subscriptions that got events.
     *
     * @param fresh the new executions that have not been {@linkplain #insert inserted}
     */
    Set<String> write(Transaction transaction, List<ExecutionRow> fresh, List<Change> changes);

    /** Like {@link #write}, for a batch, which it commits in the same round trip. */
    Set<String> writeAndCommit(Transaction transaction, List<ExecutionRow> fresh, List<Change> changes);
}
