package dev.fermata.internal.execution.worker;

import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.workflow.TransactionContext;
import java.sql.Connection;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The context that a step gets for one attempt. */
final class AttemptContext implements TransactionContext {
    private final ExecutionRow execution;
    private final String node;
    private final int number;
    private final Lease lease;
    private final UUID keyOwner;
    private final PendingCleanup.@Nullable Undo undone;
    private volatile @Nullable Connection connection;
    private volatile boolean timedOut;
    private volatile boolean returned;
    private @Nullable Thread thread;

    /** @param keyOwner the execution whose id goes into the step's idempotency key */
    AttemptContext(ExecutionRow execution, String node, int number, Lease lease, UUID keyOwner) {
        this.keyOwner = keyOwner;
        this.execution = execution;
        this.node = node;
        this.number = number;
        this.lease = lease;
        this.undone = execution.cleanup().currentUndo().orElse(null);
    }

    void setConnection(Connection current) {
        connection = current;
    }

    Lease lease() {
        return lease;
    }

    void setThread(Thread attemptThread) {
        thread = attemptThread;
    }

    /** The thread of an attempt that has a timeout. Other attempts run on their worker's thread. */
    Optional<Thread> thread() {
        return Optional.ofNullable(thread);
    }

    boolean isLeaseLost() {
        return lease.isLost();
    }

    DefinitionId definition() {
        return execution.workDefinition();
    }

    Origin origin() {
        return execution.origin();
    }

    boolean isUndo() {
        return undone != null;
    }

    void markReturned() {
        returned = true;
    }

    /** Whether its code has returned a result, rather than thrown. */
    boolean hasReturned() {
        return returned;
    }

    void timeOut() {
        timedOut = true;
    }

    @Override
    public UUID executionId() {
        return undone == null ? execution.id() : undone.executionId();
    }

    @Override
    public String tenant() {
        return execution.origin().tenant();
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(
                executionId().equals(execution.id()) ? execution.origin().key() : null);
    }

    @Override
    public Optional<Instant> slot() {
        return Optional.ofNullable(execution.origin().slot());
    }

    @Override
    public String node() {
        return node;
    }

    @Override
    public int attempt() {
        return number;
    }

    @Override
    public String idempotencyKey() {
        return undone == null
                ? new PendingCleanup.Undo(keyOwner, node, execution.passes()).stepKey()
                : undone.undoKey();
    }

    @Override
    public Optional<String> undoneKey() {
        return Optional.ofNullable(undone).map(PendingCleanup.Undo::stepKey);
    }

    @Override
    public boolean isCancelled() {
        return timedOut || lease.isLost() || (undone == null && lease.isClosing());
    }

    @Override
    public Connection connection() {
        Connection current = connection;
        if (current == null) {
            throw new IllegalStateException("Only a transactional step has a connection.");
        }
        return current;
    }

    @Override
    public String toString() {
        return (undone == null ? "Step " : "The undo of step ") + Text.quote(node) + " of " + definition()
                + ", execution " + execution.id();
    }
}
