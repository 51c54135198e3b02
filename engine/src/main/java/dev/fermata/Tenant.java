package dev.fermata;

import dev.fermata.approval.Approvals;
import dev.fermata.error.InvalidInputException;
import dev.fermata.evidence.Evidence;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Executions;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Substitutions;
import dev.fermata.queue.Messages;
import dev.fermata.schedule.Schedules;
import dev.fermata.suspension.Suspensions;
import dev.fermata.version.Workflows;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;

/** One tenant's view of the engine. It never sees, counts or changes another tenant's data. Thread-safe. */
public interface Tenant {
    /** The tenant that {@link Fermata} itself stands for. */
    String DEFAULT = "default";

    String name();

    /** Starts, reads, signals, cancels and retries executions. */
    Executions executions();

    /** Lists what waits for people, and takes their decisions. */
    Suspensions suspensions();

    /** Asks for decisions that need no workflow. */
    Approvals approvals();

    /** Names and lists substitutes. */
    Substitutions substitutions();

    /** Exports for auditors. */
    Evidence evidence();

    /** Creates, pauses and backfills schedules. */
    Schedules schedules();

    /** The versions of workflows. These are never part of a {@linkplain #joining joined} transaction. */
    Workflows workflows();

    /** The messages that were taken from queues. These are never part of a {@linkplain #joining joined} transaction. */
    Messages messages();

    /**
     * This tenant inside your own transaction. What you start, decide or cancel through the result is written on your
     * connection, and commits or rolls back with your transaction. Reads see your uncommitted work. Fermata never
     * commits, rolls back or closes the connection, and an execution that you changed stays locked until you do.
     *
     * <p>Use the result on one thread. Its {@code await}, {@code sweep} and {@code move} methods throw
     * {@link IllegalStateException}.
     *
     * @param connection to the engine's database, with auto-commit off and at READ COMMITTED
     * @throws InvalidInputException if the connection is not in that state
     */
    Tenant joining(Connection connection);

    /** Starts an execution that has no key. Short for {@link Executions#start}. */
    default <S> Execution start(Workflow<S> workflow, S state) {
        return executions().start(StartRequest.of(workflow, state)).value();
    }

    /** Starts an execution, or returns the one that has this key and this state. Short for {@link Executions#start}. */
    default <S> Execution start(Workflow<S> workflow, String key, S state) {
        return executions().start(StartRequest.of(workflow, state).withKey(key)).value();
    }
}
