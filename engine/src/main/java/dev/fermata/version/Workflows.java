package dev.fermata.version;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.workflow.Diagram;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The workflow versions that any instance has ever registered, and one tenant's executions of them. The versions are
 * the same for every tenant. Thread-safe.
 *
 * <p>Every method throws {@link UnavailableException} while the database is unreachable.
 */
public interface Workflows {
    /** Lists the versions by workflow, and then oldest first. It counts their live executions, so do not poll it. */
    Page<WorkflowVersion> list(PageRequest page);

    /** Reads one version, or nothing if no instance has ever registered it. */
    Optional<WorkflowVersion> find(String workflow, int version);

    /**
     * The graph of a version, which this instance need not hold.
     *
     * @throws NotFoundException if no instance has ever registered it
     */
    Diagram diagram(String workflow, int version);

    /** Does all that {@link #move} does, including the state function, but changes nothing. */
    MoveReport dryRun(Move move, Consumer<MoveResult> each);

    /**
     * Moves this tenant's suspended executions to a newer version, oldest first and several per transaction. Each moves
     * atomically, so after a failure it is safe to call again. This instance need not hold either version.
     *
     * @param each is called for every live execution of the old version, on this thread and after its commit
     * @throws InvalidInputException if a version is not registered, or the move names a node that its version lacks
     */
    MoveReport move(Move move, Consumer<MoveResult> each);
}
