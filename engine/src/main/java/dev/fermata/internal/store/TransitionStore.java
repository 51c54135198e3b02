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

    /** For executions that are locked: the first queued items of their batches, one for each free slot. */
    Map<UUID, List<ItemRow>> queuedItems(Transaction transaction, List<BatchRules.FreeSlots> freeSlots);

    /** Those executions that are closing, or that a closing ancestor waits for. Takes no locks. */
    Set<UUID> closingOrWithClosingAncestor(Transaction transaction, Set<UUID> executions);

    /**
     * A cheap pre-check: false only if the approval trail has no visit to this node of the execution's workflow. Takes
     * no locks.
     */
    boolean mayHaveAsked(UUID executionId, String node);

    /**
     * A cheap pre-check: false only if the approval that ended with this suspension certainly still stands. Takes no
     * locks.
     */
    boolean mayBeVoid(SuspensionRow approval);

    /** Inserts new executions, and returns the ids of those whose id and key were both free. */
    Set<UUID> insert(Transaction transaction, List<ExecutionRow> executions);

    /** For each start that could not be inserted, by its id: the existing execution with the same id or key. */
    Map<UUID, ExecutionRow> duplicatesOf(Transaction transaction, List<Origin> origins);

    /**
     * Writes the changes, and returns the subscriptions that got events.
     *
     * @param created the new executions that have not been {@linkplain #insert inserted}
     */
    Set<String> write(Transaction transaction, List<ExecutionRow> created, List<Change> changes);

    /** Like {@link #write}, for a batch, which it commits in the same round trip. */
    Set<String> writeAndCommit(Transaction transaction, List<ExecutionRow> created, List<Change> changes);
}
