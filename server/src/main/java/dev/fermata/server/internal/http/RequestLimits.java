package dev.fermata.server.internal.http;

import dev.fermata.server.Capacity;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.io.Connection;

/** A server's capacity, divided so that nothing else can use up what decisions and probes need. */
final class RequestLimits implements Connection.Listener {
    private static final String LIVENESS = "/health/live";
    private static final Set<String> PROBES = Set.of(LIVENESS, "/health/ready", "/metrics");
    private static final Pattern DECIDING_POST = Pattern.compile(
            Router.API + "/(bulk|suspensions/[^/]+)/(approve|reject|return)|/inbox|/(link|requests)/[^/]+");
    private static final Pattern DECIDING_PAGE = Pattern.compile("/(link|requests)/[^/]+");

    private static final int PROBE_PERMITS = 8;
    private static final int UPLOADS = 64;
    private static final int SLOW_READERS = 128;
    /** For Jetty's own work, and for what never blocks: parsing, refusing and ending long polls. */
    private static final int SPARE_THREADS = 32;
    /** One caller's share of this holds the largest body. */
    private static final long DECISION_BODY_BYTES = 6 << 20;

    final Quota bodies;
    final Quota decisionBodies;
    final SlowConnections decisionUploads;
    final Quota longPolls;
    final Quota exports;
    final SlowConnections idleConnections;
    final SlowConnections slowReaders;

    private final Bulkhead liveness;
    private final Bulkhead probes;
    private final Bulkhead decisions;
    private final Bulkhead reads;
    private final Bulkhead writes;

    private final int threads;

    RequestLimits(Capacity capacity, RejectionCounts rejectionCounts) {
        long bodyBytes = (long) capacity.bodyMebibytes() << 20;
        int idle = capacity.idleConnections();
        // Liveness has its own permits, because the other probes can all be waiting for the database.
        liveness = new Bulkhead(Limit.PROBES, PROBE_PERMITS, 8 * PROBE_PERMITS, rejectionCounts);
        probes = new Bulkhead(Limit.PROBES, PROBE_PERMITS, 8 * PROBE_PERMITS, rejectionCounts);
        decisions = new Bulkhead(Limit.DECISIONS, capacity.writes(), capacity.queuedRequests(), rejectionCounts);
        reads = new Bulkhead(Limit.READS, capacity.reads(), capacity.queuedRequests(), rejectionCounts);
        writes = new Bulkhead(Limit.WRITES, capacity.writes(), capacity.queuedRequests(), rejectionCounts);
        bodies = new Quota(Limit.BODIES, bodyBytes, UPLOADS, rejectionCounts);
        decisionBodies = new Quota(Limit.BODIES, DECISION_BODY_BYTES, UPLOADS, rejectionCounts);
        decisionUploads = new SlowConnections(Limit.BODIES, DECISION_BODY_BYTES, UPLOADS, rejectionCounts);
        longPolls = new Quota(Limit.LONG_POLLS, capacity.longPolls(), capacity.longPolls(), rejectionCounts);
        exports = new Quota(Limit.EXPORTS, capacity.exports(), capacity.exports(), rejectionCounts);
        idleConnections = new SlowConnections(Limit.IDLE_CONNECTIONS, idle, idle, rejectionCounts);
        slowReaders = new SlowConnections(Limit.SLOW_READERS, 6 * bodyBytes, SLOW_READERS, rejectionCounts);
        int permits = 2 * PROBE_PERMITS + capacity.reads() + 2 * capacity.writes();
        threads = permits + 3 * UPLOADS + capacity.exports() + SLOW_READERS + SPARE_THREADS;
    }

    static boolean isProbe(String path) {
        return PROBES.contains(path);
    }

    /** Enough for everything that may block to do so at once. */
    int threads() {
        return threads;
    }

    Bulkhead bulkheadFor(String method, String path) {
        if (!HttpMethod.GET.is(method) && !HttpMethod.HEAD.is(method)) {
            return DECIDING_POST.matcher(path).matches() ? decisions : writes;
        } else if (isProbe(path)) {
            return path.equals(LIVENESS) ? liveness : probes;
        }
        return DECIDING_PAGE.matcher(path).matches() ? decisions : reads;
    }

    boolean isForDecisions(Bulkhead bulkhead) {
        return bulkhead == decisions;
    }

    @Override
    public void onOpened(Connection connection) {
        idleConnections.add(connection.getEndPoint(), 1);
    }

    @Override
    public void onClosed(Connection connection) {
        idleConnections.remove(connection.getEndPoint());
    }
}
