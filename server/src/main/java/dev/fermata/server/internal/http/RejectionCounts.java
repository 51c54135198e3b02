package dev.fermata.server.internal.http;

import com.google.common.util.concurrent.AtomicLongMap;

/** Counts the requests that were rejected and the connections that were closed because a limit was reached. */
public final class RejectionCounts {
    private final AtomicLongMap<Limit> counts = AtomicLongMap.create();

    public long count(Limit limit) {
        return counts.get(limit);
    }

    void add(Limit limit) {
        counts.incrementAndGet(limit);
    }

    ProblemException reject(Limit limit, boolean byOneCaller) {
        add(limit);
        return limit.reached(byOneCaller);
    }
}
