package dev.fermata.server.internal.http;

import com.google.common.util.concurrent.AtomicLongMap;

/** Counts the requests that a server has turned away, and the connections that it has cut, for want of room. */
public final class RejectionCounts {
    private final AtomicLongMap<Limit> counts = AtomicLongMap.create();

    public long count(Limit limit) {
        return counts.get(limit);
    }

    void add(Limit limit) {
        counts.incrementAndGet(limit);
    }

    Reply refuse(Limit limit, boolean byOneCaller) {
        add(limit);
        return limit.reached(byOneCaller);
    }
}
