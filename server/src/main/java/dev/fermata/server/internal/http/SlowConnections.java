package dev.fermata.server.internal.http;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.EofException;

/**
 * Connections that wait for their client. When they hold too much, those that have waited longest are cut. To refuse
 * the newest instead would let slow clients keep everyone else out.
 */
final class SlowConnections {
    private final Limit limit;
    private final long whole;
    private final long least;
    private final RejectionCounts rejectionCounts;
    private final Map<EndPoint, Long> longestFirst = new LinkedHashMap<>();
    private long held;

    /** @param holders how many may wait at once, however little they hold */
    SlowConnections(Limit limit, long whole, int holders, RejectionCounts rejectionCounts) {
        this.limit = limit;
        this.whole = whole;
        this.least = whole / holders;
        this.rejectionCounts = rejectionCounts;
    }

    /** Its wait begins now, even if it was waiting before. */
    void add(EndPoint connection, long amount) {
        for (EndPoint evicted : makeRoom(connection, Math.min(Math.max(amount, least), whole))) {
            rejectionCounts.add(limit);
            evicted.close(new EofException("Cut to make room for other clients"));
        }
    }

    synchronized void remove(EndPoint connection) {
        Long amount = longestFirst.remove(connection);
        held -= amount == null ? 0 : amount;
    }

    private synchronized List<EndPoint> makeRoom(EndPoint connection, long amount) {
        remove(connection);
        List<EndPoint> evicted = new ArrayList<>();
        if (connection.isOpen()) {
            while (held + amount > whole) {
                EndPoint longest = longestFirst.keySet().iterator().next();
                remove(longest);
                evicted.add(longest);
            }
            longestFirst.put(connection, amount);
            held += amount;
        }
        return evicted;
    }
}
