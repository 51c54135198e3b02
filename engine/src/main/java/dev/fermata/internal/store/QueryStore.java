package dev.fermata.internal.store;

import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.transition.EventRow;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.SuspensionRow;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.SuspensionQuery;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reads that take no locks. */
public interface QueryStore {
    Optional<ExecutionRow> execution(String tenant, UUID id);

    Optional<ExecutionRow> execution(String tenant, String workflow, String key);

    /** Children of one pass, in their order, from a position on. */
    List<ExecutionRow> children(UUID parent, int pass, int from, int limit);

    Slice<ExecutionRow> executions(String tenant, ExecutionQuery query, PageRequest page);

    /** Any tenant's executions. */
    Map<UUID, ExecutionRow> executions(Collection<UUID> ids);

    /** The statuses of any tenant's executions, less those that this release does not know. */
    Map<UUID, ExecutionStatus> statuses(Collection<UUID> ids);

    /** The caller has checked that the execution is its tenant's. */
    Slice<EventRow> history(UUID executionId, PageRequest page);

    Optional<SuspensionRow> suspension(String tenant, UUID id);

    Slice<SuspensionRow> suspensions(String tenant, SuspensionQuery query, PageRequest page);
}
