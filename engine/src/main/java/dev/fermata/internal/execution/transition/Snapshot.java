package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An execution and what it owns, read under its lock.
 *
 * @param suspensions the pending one, and any that a command names
 * @param signals read only if a command brings or awaits a signal; see {@link SignalBuffer}
 */
public record Snapshot(
        ExecutionRow execution, @Nullable WorkRow work, Map<UUID, SuspensionRow> suspensions, List<SignalRow> signals) {

    public Snapshot(ExecutionRow execution, @Nullable WorkRow work, Map<UUID, SuspensionRow> suspensions) {
        this(execution, work, suspensions, List.of());
    }

    public Snapshot withSignals(List<SignalRow> read) {
        return new Snapshot(execution, work, suspensions, read);
    }

    public SuspensionRow suspension(@Nullable UUID id) {
        return requireNonNull(suspensions.get(requireNonNull(id)), "The suspension was not read");
    }
}
