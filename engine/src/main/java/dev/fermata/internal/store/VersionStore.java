package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Graph;
import dev.fermata.page.PageRequest;
import dev.fermata.version.WorkflowVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Which workflow versions have instances and live executions. Nothing here reads an execution that has ended. */
public interface VersionStore {
    /** The one implementation of {@link WorkflowVersion}. */
    record Usage(String workflow, int version, long liveExecutions, boolean isHeld) implements WorkflowVersion {}

    /**
     * A page of live executions.
     *
     * @param suspensions those that the suspended ones wait on, by id and without their payloads
     */
    record Live(ResultPage<ExecutionRow> executions, Map<UUID, SuspensionRow> suspensions, Instant now) {}

    /** Records, for the length of the lease, that the instance holds these versions. */
    void hold(UUID instance, Collection<DefinitionId> versions, Duration lease);

    /** Deletes the instance's rows, and all that have expired. */
    void release(UUID instance);

    /** The calling instance counts as running even if its rows have expired. */
    ResultPage<Usage> usage(UUID caller, String tenant, PageRequest page);

    Optional<Usage> usage(UUID caller, String tenant, DefinitionId version);

    /** Versions that no instance holds, and that have a live execution in any tenant. */
    List<DefinitionId> stranded(UUID caller, int limit);

    Optional<Graph.Shape> shape(DefinitionId version);

    /** Oldest first. */
    Live live(String tenant, DefinitionId version, PageRequest page);
}
