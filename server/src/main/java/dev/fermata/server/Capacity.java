package dev.fermata.server;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;

/**
 * How many requests one server handles at once. Past a limit it answers 503. One caller may have three quarters of
 * each, and then gets 429. Immutable. Each {@code with} method throws {@link InvalidInputException} for a value out of
 * range.
 */
public final class Capacity {
    private static final Capacity STANDARD = new Capacity(12, 64, 512, 1_000, 4, 8, 1_000);

    private final int reads;
    private final int writes;
    private final int queuedRequests;
    private final int longPolls;
    private final int exports;
    private final int bodyMebibytes;
    private final int idleConnections;

    private Capacity(
            int reads,
            int writes,
            int queuedRequests,
            int longPolls,
            int exports,
            int bodyMebibytes,
            int idleConnections) {
        this.reads = Checks.range("reads", reads, 2, 1_000);
        this.writes = Checks.range("writes", writes, 2, 1_000);
        this.queuedRequests = Checks.range("queuedRequests", queuedRequests, 2, 100_000);
        this.longPolls = Checks.range("longPolls", longPolls, 2, 1_000_000);
        this.exports = Checks.range("exports", exports, 2, 100);
        this.bodyMebibytes = Checks.range("bodyMebibytes", bodyMebibytes, 6, 10_000);
        this.idleConnections = Checks.range("idleConnections", idleConnections, 10, 1_000_000);
    }

    /** The defaults. */
    public static Capacity standard() {
        return STANDARD;
    }

    /** Concurrent GET requests; 12 by default. Keep it below the database pool's size, which decisions need too. */
    public Capacity withReads(int reads) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /** Other concurrent requests, and as many concurrent decisions again; 64 by default. Each takes a thread. */
    public Capacity withWrites(int writes) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /** Reads, writes and decisions that are queued, for ten seconds at most; 512 of each by default. */
    public Capacity withQueuedRequests(int queuedRequests) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /** Requests that wait for an approval; 1,000 by default. One counts again for each 16 KiB of its payload. */
    public Capacity withLongPolls(int longPolls) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /** Concurrent exports of evidence; 4 by default. Each takes a thread. */
    public Capacity withExports(int exports) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /**
     * The size of all request bodies over 16 KiB that are held at once; 8 by default. Once read, a body can take
     * twenty times its size. Responses that wait for slow readers may take six times this.
     */
    public Capacity withBodyMebibytes(int bodyMebibytes) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /**
     * Connections that are silent or still sending a request; 1,000 by default. Past the limit, the one that has been
     * idle longest is closed.
     */
    public Capacity withIdleConnections(int idleConnections) {
        return new Capacity(reads, writes, queuedRequests, longPolls, exports, bodyMebibytes, idleConnections);
    }

    /** See {@link #withReads}. */
    public int reads() {
        return reads;
    }

    /** See {@link #withWrites}. */
    public int writes() {
        return writes;
    }

    /** See {@link #withQueuedRequests}. */
    public int queuedRequests() {
        return queuedRequests;
    }

    /** See {@link #withLongPolls}. */
    public int longPolls() {
        return longPolls;
    }

    /** See {@link #withExports}. */
    public int exports() {
        return exports;
    }

    /** See {@link #withBodyMebibytes}. */
    public int bodyMebibytes() {
        return bodyMebibytes;
    }

    /** See {@link #withIdleConnections}. */
    public int idleConnections() {
        return idleConnections;
    }
}
