package dev.fermata.server.internal.http;

import java.util.HashMap;
import java.util.Map;

/** An amount that callers acquire and release. A caller who cannot get it is rejected at once. */
final class Quota {
    private final Limit limit;
    private final long total;
    private final long minAmount;
    private final RejectionCounts rejectionCounts;
    private final Map<Object, Long> usedBy = new HashMap<>();
    private long used;

    /** @param holders how many may hold a part at once, however small */
    Quota(Limit limit, long total, int holders, RejectionCounts rejectionCounts) {
        this.limit = limit;
        this.total = total;
        this.minAmount = total / holders;
        this.rejectionCounts = rejectionCounts;
    }

    /**
     * An amount above a caller's share counts as exactly that share, so a caller who holds nothing may ask for any
     * amount.
     *
     * @return releases the amount, and must run exactly once
     * @throws ProblemException if there is not enough left
     */
    synchronized Runnable acquire(Object caller, long wanted) {
        long share = Limit.shareOf(total);
        long amount = Math.min(Math.max(wanted, minAmount), share);
        boolean isOverShare = usedBy.getOrDefault(caller, 0L) + amount > share;
        if (isOverShare || used + amount > total) {
            throw rejectionCounts.reject(limit, isOverShare);
        }
        change(caller, amount);
        return () -> change(caller, -amount);
    }

    private synchronized void change(Object caller, long amount) {
        used += amount;
        usedBy.merge(caller, amount, (held, more) -> held + more == 0 ? null : held + more);
    }
}
