package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Claims and leases. These lock only work rows, and never wait. */
public interface WorkStore {
    /**
     * How much to claim.
     *
     * @param each the most for each definition; no other definition's work is touched
     * @param bytes the budget for large states, which one state may exceed. With zero, they are skipped.
     */
    record Quota(int total, Map<DefinitionId, Integer> each, long bytes) {
        public Quota(int total, Map<DefinitionId, Integer> each) {
            this(total, each, Limits.LARGE_BYTES_BUDGET);
        }
    }

    record Claimed(ExecutionRow execution, int attempt) {
        /** What it counts against the workers' share of the heap, which is nothing if it is small. */
        public long bytes() {
            String cue = execution.waitResult();
            long size = (long) execution.state().length() + (cue == null ? 0 : cue.length());
            return size > Limits.SMALL_BYTES ? size : 0;
        }
    }

    /**
     * The result of a claim.
     *
     * @param nextDueIn how long it is until more work for these definitions falls due
     */
    record Claim(List<Claimed> work, Optional<Duration> nextDueIn) {}

    /**
     * Leases the work that has been due for longest, and counts an attempt for each.
     *
     * @param takeOver whether to take work whose lease has run out, too
     */
    Claim claim(Quota quota, UUID token, Duration lease, boolean takeOver);

    /**
     * The result of a heartbeat.
     *
     * @param lost executions whose lease is gone
     * @param closing executions that have been cancelled, and wait for their step before they undo it
     */
    record LeaseStatus(Set<UUID> lost, Set<UUID> closing) {}

    /** Extends leases, given as tokens by execution. */
    LeaseStatus renew(Map<UUID, UUID> tokens, Duration lease);

    /**
     * Releases the work that is leased with these tokens, without counting the attempt.
     *
     * @return the tokens whose work was all released. Locked rows are skipped.
     */
    Set<UUID> release(Set<UUID> tokens);

    /**
     * Uncounts the attempt but keeps the lease, under a token that it shares with no other work.
     *
     * @return false if the lease is gone or the work is locked
     */
    boolean keep(UUID executionId, UUID token, UUID newToken);

    /** Records that these executions, and no others, have an attempt without a lease running on this instance. */
    void markRunning(UUID instance, Set<UUID> executions, Duration lease);

    /** Whether a live instance has {@linkplain #markRunning marked} one of these executions. */
    boolean isMarkedRunning(Set<UUID> executions);

    /** The steps to undo that a parent has stored for one of its completed children. */
    List<PendingCleanup.Undo> childUndos(UUID parent, int seq);
}
