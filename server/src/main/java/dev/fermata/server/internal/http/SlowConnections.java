package dev.fermata.server.internal.http;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.EofException;

/**
 * Connections that are waiting for their client. When they hold too much, the oldest are closed. Rejecting the newest
 * instead would let slow clients keep everyone else out.
 */
final class SlowConnections {
    private final Limit limit;
    private final long total;
    private final long minAmount;
    private final RejectionCounts rejectionCounts;
    private final Map<EndPoint, Long> oldestFirst = new LinkedHashMap<>();
    private long held;

    /** @param holders how many may wait at once, however little they hold */
    SlowConnections(Limit limit, long total, int holders, RejectionCounts rejectionCounts) {
        this.limit = limit;
        this.total = total;
        this.minAmount = total / holders;
        this.rejectionCounts = rejectionCounts;
    }

    /** Adds the connection as the newest, even if it was there before. */
    void add(EndPoint connection, long amount) {
        for (EndPoint evicted : addAndEvict(connection, Math.min(Math.max(amount, minAmount), total))) {
            rejectionCounts.add(limit);
            evicted.close(new EofException("Closed to make room for other clients"));
        }
    }

    synchronized void remove(EndPoint connection) {
        Long amount = oldestFirst.remove(connection);
        held -= amount == null ? 0 : amount;
    }

    private synchronized List<EndPoint> addAndEvict(EndPoint connection, long amount) {
        remove(connection);
        List<EndPoint> evicted = new ArrayList<>();
        if (connection.isOpen()) {
            while (held + amount > total) {
                EndPoint oldest = oldestFirst.keySet().iterator().next();
                remove(oldest);
                evicted.add(oldest);
            }
            oldestFirst.put(connection, amount);
            held += amount;
        }
        return evicted;
    }
}
