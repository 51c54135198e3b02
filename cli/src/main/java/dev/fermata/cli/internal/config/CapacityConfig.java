package dev.fermata.cli.internal.config;

import dev.fermata.server.Capacity;
import org.jspecify.annotations.Nullable;

/** The server's limits on concurrent work. */
record CapacityConfig(
        @Nullable Integer reads,
        @Nullable Integer writes,
        @Nullable Integer queuedRequests,
        @Nullable Integer longPolls,
        @Nullable Integer exports,
        @Nullable Integer bodyMebibytes,
        @Nullable Integer idleConnections) {
    Capacity toSettings() {
        Capacity capacity = Config.with(Capacity.standard(), reads, Capacity::withReads);
        capacity = Config.with(capacity, writes, Capacity::withWrites);
        capacity = Config.with(capacity, queuedRequests, Capacity::withQueuedRequests);
        capacity = Config.with(capacity, longPolls, Capacity::withLongPolls);
        capacity = Config.with(capacity, exports, Capacity::withExports);
        capacity = Config.with(capacity, bodyMebibytes, Capacity::withBodyMebibytes);
        return Config.with(capacity, idleConnections, Capacity::withIdleConnections);
    }
}
