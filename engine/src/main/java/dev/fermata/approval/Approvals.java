package dev.fermata.approval;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Started;
import dev.fermata.suspension.Suspensions;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * One tenant's approvals that have no workflow of their own. Decide them through {@link Suspensions}. Thread-safe.
 *
 * <p>Every method throws {@link UnavailableException} while the database is unreachable, and every method that takes an
 * id, except {@link #find}, throws {@link NotFoundException} if the tenant has no such approval.
 */
public interface Approvals {
    /** The name of the built-in workflow, as executions and events show it. */
    String WORKFLOW = "fermata.approval";

    /**
     * Opens an approval in one transaction, or returns the approval that has the same key and the same request.
     *
     * @throws KeyConflictException if the key is in use with another request, or by an approval that the initiator may
     * not read
     * @throws InvalidInputException if one of its rules cannot be met
     */
    Started<Approval> request(ApprovalRequest request);

    /** Reads its current state, or nothing if the tenant has none with this id. */
    Optional<Approval> find(UUID id);

    /** Like {@link #find(UUID)}, for one that must exist. */
    Approval get(UUID id);

    /** Waits until the approval has ended or the timeout has passed, and returns it as it is then. */
    Approval await(UUID id, Duration timeout);

    /** Like {@link #await}, but holds no thread and no connection while it waits. Failures come through the future. */
    CompletableFuture<Approval> awaitAsync(UUID id, Duration timeout);
}
