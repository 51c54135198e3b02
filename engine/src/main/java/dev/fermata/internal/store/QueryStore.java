package dev.fermata.internal.store;

import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.addon.store.BacklogStore;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.text.Limits;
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

    /**
     * For a retried batch item or one of its descendants: the first earlier run that made more than this many passes.
     */
    Optional<UUID> earlierRunBeyond(UUID executionId, int passes);

    ResultPage<ExecutionRow> executions(String tenant, ExecutionQuery query, PageRequest page);

    /** Executions of any tenant. If there are several, those that are too large to be read together are left out. */
    Map<UUID, ExecutionRow> executions(Collection<UUID> ids);

    /** The statuses of any tenant's executions, without those that this release does not know. */
    Map<UUID, ExecutionStatus> statuses(Collection<UUID> ids);

    /** The caller has checked that the execution is its tenant's. */
    ResultPage<EventRow> history(UUID executionId, PageRequest page);

    Optional<SuspensionRow> suspension(String tenant, UUID id);

    /** If principals are given, only suspensions whose audience has one of them; see {@link Audience}. */
    ResultPage<SuspensionRow> suspensions(
            String tenant, SuspensionQuery query, @Nullable List<String> principals, PageRequest page);

    ResultPage<SuspensionRow> inbox(String tenant, InboxQuery query, List<Audience.Section> sections, PageRequest page);

    /** Stops at {@link InboxCounts#LIMIT}. */
    int countInbox(String tenant, InboxQuery query, List<Audience.Section> sections);

    /** The events of a suspension, and of those before it at the same node. */
    ResultPage<EventRow> history(SuspensionRow suspension, PageRequest page);

    /**
     * Everyone who has approved, in person or through a substitute, in the execution, its ancestors, or their earlier
     * children.
     *
     * @param except suspensions to leave out
     */
    Set<String> earlierApprovers(UUID executionId, Set<UUID> except);

    /** Includes at most {@link Limits#FAN_OUT} items of a batch. */
    ApprovalTrail approvalTrail(UUID executionId);
}
