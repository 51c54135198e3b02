package dev.fermata.internal.api;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.approval.directory.ApprovalOpener;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.execution.await.Waiters;
import dev.fermata.internal.execution.sweep.Sweep;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.GroupCommit;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.instance.cluster.VersionHeartbeat;
import dev.fermata.internal.queue.tracking.QueueIntake;
import dev.fermata.internal.schedule.SchedulesApi;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.SubstitutionStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The tenant and the transaction that a call belongs to.
 *
 * @param joined the caller's own transaction, or null if the engine commits
 */
public record Scope(Parts parts, String tenant, @Nullable Transaction joined) {
    /** What every scope of one engine shares. */
    @Singleton
    public record Parts(
            Storage storage,
            WorkflowRegistry registry,
            GroupCommit groupCommit,
            WritePath writePath,
            SchedulesApi.Factory schedules,
            Waiters waiters,
            Sweep sweep,
            VersionHeartbeat heartbeat,
            QueueIntake queues,
            DirectoryLookup directory,
            ApprovalOpener opener) {
        @Inject
        public Parts {}
    }

    CommandResult write(Command command) {
        return joined == null ? parts.groupCommit.commit(command) : parts.writePath.writeIn(joined, command);
    }

    /** A lock in a caller's transaction is held until they commit, so another tenant's id is refused before locking. */
    CommandResult write(Command command, BooleanSupplier isOwn) {
        return joined == null || isOwn.getAsBoolean() ? write(command) : new CommandResult(Reply.NOT_FOUND, null);
    }

    boolean owns(Origin execution) {
        return execution.tenant().equals(tenant);
    }

    Optional<ExecutionRow> findExecution(UUID id) {
        return queries().execution(tenant, requireNonNull(id, "id"));
    }

    public Optional<SuspensionRow> findSuspension(UUID id) {
        return queries().suspension(tenant, requireNonNull(id, "id"));
    }

    QueryStore queries() {
        return joined == null ? parts.storage.queries() : parts.storage.queries(joined);
    }

    SubstitutionStore substitutions() {
        return joined == null ? parts.storage.substitutions() : parts.storage.substitutions(joined);
    }

    void requireNotJoined(String action) {
        if (joined != null) {
            throw new IllegalStateException("You cannot " + action + " inside your own transaction. Commit it first.");
        }
    }
}
