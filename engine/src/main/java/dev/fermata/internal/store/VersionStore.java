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

/** Which workflow versions have nodes and live executions. Nothing here reads an execution that has ended. */
public interface VersionStore {
    /** The one implementation of {@link WorkflowVersion}. */
    record Usage(String workflow, int version, long liveExecutions, boolean isHeld) implements WorkflowVersion {}

    /**
     * A page of live executions.
     *
     * @param suspensions those that the suspended ones wait on, by id and without their payloads
     */
    record Live(ResultPage<ExecutionRow> executions, Map<UUID, SuspensionRow> suspensions, Instant now) {}

    /** Says that the node works on these versions, for this long from now. */
    void hold(UUID node, Collection<DefinitionId> versions, Duration lease);

    /** Forgets the node, and any other whose time has run out. */
    void release(UUID node);

    /** The asking node is evidently running, however long ago it last said so. */
    ResultPage<Usage> usage(UUID asking, String tenant, PageRequest page);

    Optional<Usage> usage(UUID asking, String tenant, DefinitionId version);

    /** Versions that no node holds, and that have a live execution in any tenant. */
    List<DefinitionId> stranded(UUID asking, int limit);

    Optional<Graph.Shape> shape(DefinitionId version);

    /** Oldest first. */
    Live live(String tenant, DefinitionId version, PageRequest page);
}
