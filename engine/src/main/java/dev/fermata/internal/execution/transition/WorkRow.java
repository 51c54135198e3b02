package dev.fermata.internal.execution.transition;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An execution's entry in the work queue: ready, delayed or leased.
 *
 * @param dueAt when it may next be claimed, which for leased work is the end of the lease
 * @param token the fencing token, which every write of the lease holder must carry; null if nobody holds it
 * @param attempts how often the current node has been claimed
 */
public record WorkRow(Instant dueAt, @Nullable UUID token, int attempts) {
    static WorkRow ready(Instant now) {
        return new WorkRow(now, null, 0);
    }

    public boolean isClaimableAt(Instant now) {
        return token == null && !dueAt.isAfter(now);
    }

    public WorkRow leased(UUID newToken, Instant until) {
        return new WorkRow(until, newToken, attempts + 1);
    }
}
