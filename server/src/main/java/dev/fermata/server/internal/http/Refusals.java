package dev.fermata.server.internal.http;

import java.util.concurrent.atomic.AtomicLongArray;

/** Counts the requests that a server has turned away, and the connections that it has cut, for want of room. */
public final class Refusals {
    private final AtomicLongArray counts = new AtomicLongArray(Limit.values().length);

    public long count(Limit limit) {
        return counts.get(limit.ordinal());
    }

    void add(Limit limit) {
        counts.incrementAndGet(limit.ordinal());
    }

    Reply refuse(Limit limit, boolean byOneCaller) {
        add(limit);
        return limit.reached(byOneCaller);
    }
}
