package dev.fermata.internal.transition;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An execution and what it owns, read under its lock.
 *
 * @param suspensions the pending one, and any that a stimulus names
 */
public record Snapshot(ExecutionRow execution, @Nullable WorkRow work, Map<UUID, SuspensionRow> suspensions) {
    public SuspensionRow suspension(@Nullable UUID id) {
        return requireNonNull(suspensions.get(requireNonNull(id)), "The suspension was not read");
    }
}
