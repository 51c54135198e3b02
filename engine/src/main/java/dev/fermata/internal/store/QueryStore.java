package dev.fermata.internal.store;

import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.InboxCounts;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionQuery;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads that take no locks. */
public interface QueryStore {
    EvidenceStore evidence();

    BacklogStore backlogs();

    Optional<ExecutionRow> execution(String tenant, UUID id);

    Optional<ExecutionRow> execution(String tenant, String workflow, String key);

    /** Children of one pass, in their order, from a position on. */
    ResultPage<ExecutionRow> children(UUID parent, int pass, int from, int limit);

    /** The first earlier run of a retried item, or of a child below one, that got further than this many passes. */
    Optional<UUID> earlierRunBeyond(UUID executionId, int passes);

    ResultPage<ExecutionRow> executions(String tenant, ExecutionQuery query, PageRequest page);

    /** Any tenant's executions. Of several, those too large to be read together are left out. */
    Map<UUID, ExecutionRow> executions(Collection<UUID> ids);

    /** The statuses of any tenant's executions, less those that this release does not know. */
    Map<UUID, ExecutionStatus> statuses(Collection<UUID> ids);

    /** The caller has checked that the execution is its tenant's. */
    ResultPage<EventRow> history(UUID executionId, PageRequest page);

    Optional<SuspensionRow> suspension(String tenant, UUID id);

    /** With principals, only what is filed under one of them; see {@link Audience}. */
    ResultPage<SuspensionRow> suspensions(
            String tenant, SuspensionQuery query, @Nullable List<String> principals, PageRequest page);

    ResultPage<SuspensionRow> inbox(String tenant, InboxQuery query, List<Audience.Section> shelves, PageRequest page);

    /** Stops at {@link InboxCounts#LIMIT}. */
    int countInbox(String tenant, InboxQuery query, List<Audience.Section> shelves);

    /** The events of a suspension, and of those before it at the same node. */
    ResultPage<EventRow> history(SuspensionRow suspension, PageRequest page);

    /**
     * Who has approved, or had someone approve for them, in the execution, in its ancestors, and in the children that any
     * of these had earlier.
     *
     * @param except suspensions to leave out
     */
    Set<String> earlierApprovers(UUID executionId, Set<UUID> except);

    /** Of a batch, it has no more items than a for-each could have. */
    ApprovalTrail approvalTrail(UUID executionId);
}
