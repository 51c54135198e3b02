package dev.fermata.server.internal.http;

import java.util.HashMap;
import java.util.Map;

/** An amount that callers take from and give back, and that nobody waits for. */
final class Quota {
    private final Limit limit;
    private final long whole;
    private final long least;
    private final RejectionCounts rejectionCounts;
    private final Map<Object, Long> takenBy = new HashMap<>();
    private long taken;

    /** @param holders how many may hold a part at once, however small */
    Quota(Limit limit, long whole, int holders, RejectionCounts rejectionCounts) {
        this.limit = limit;
        this.whole = whole;
        this.least = whole / holders;
        this.rejectionCounts = rejectionCounts;
    }

    /**
     * A caller who holds nothing can take any amount, as their whole share if need be.
     *
     * @return what gives it back, to be run once
     * @throws ProblemException if there is not enough left
     */
    synchronized Runnable take(Object caller, long wanted) {
        long share = Limit.shareOf(whole);
        long amount = Math.min(Math.max(wanted, least), share);
        boolean isOverShare = takenBy.getOrDefault(caller, 0L) + amount > share;
        if (isOverShare || taken + amount > whole) {
            throw new ProblemException(rejectionCounts.refuse(limit, isOverShare));
        }
        change(caller, amount);
        return () -> change(caller, -amount);
    }

    private synchronized void change(Object caller, long amount) {
        taken += amount;
        takenBy.merge(caller, amount, (held, more) -> held + more == 0 ? null : held + more);
    }
}
