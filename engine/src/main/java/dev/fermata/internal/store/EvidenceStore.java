package dev.fermata.internal.store;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.workflow.definition.ApprovalContent;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.Decision;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads for exports, oldest first. The caller has checked that an execution is its tenant's. */
public interface EvidenceStore {
    /**
     * A decision, with the request as it was at the time.
     *
     * @param seq its position among the suspension's decisions, from 1
     * @param key the execution's key
     * @param ask who was asked when it was made
     * @param seen the title and the payload that it was made on
     * @param mayBeVoid false if its execution is known to have done nothing since that could void an approval
     */
    record Entry(
            SuspensionRow suspension,
            int seq,
            @Nullable String key,
            @Nullable Assignees ask,
            ApprovalContent seen,
            boolean mayBeVoid) {
        public Decision decision() {
            return suspension.state().decisions().get(seq - 1);
        }
    }

    /** A child's place under its parent. */
    record Child(int pass, int position, UUID id) {}

    ResultPage<Entry> decisions(String tenant, Instant from, Instant until, PageRequest page);

    ResultPage<Entry> decisions(UUID executionId, PageRequest page);

    ResultPage<SuspensionRow> suspensions(UUID executionId, PageRequest page);

    ResultPage<Child> children(UUID executionId, PageRequest page);
}
