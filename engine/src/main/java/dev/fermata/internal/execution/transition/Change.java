package dev.fermata.internal.execution.transition;

import dev.fermata.internal.approval.ballot.Denial;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a transition did to one execution. The store writes the difference between the two snapshots.
 *
 * @param before null if the execution is new
 * @param replies one for each command, in their order
 * @param denials by the index of each reply that is {@link Reply#DENIED}
 */
public record Change(
        @Nullable Snapshot before,
        Snapshot after,
        List<EventRow> events,
        List<Effect> effects,
        List<Reply> replies,
        Map<Integer, Denial> denials) {
    public UUID executionId() {
        return after.execution().id();
    }

    public <E extends Effect> Stream<E> effects(Class<E> type) {
        return effects.stream().filter(type::isInstance).map(type::cast);
    }

    public boolean changesWork() {
        return !Objects.equals(before == null ? null : before.work(), after.work());
    }

    public Change withWork(WorkRow work) {
        return new Change(
                before,
                new Snapshot(after.execution(), work, after.suspensions(), after.signals()),
                events,
                effects,
                replies,
                denials);
    }

    /** The suspensions that are new, or differ from what was stored. */
    public Stream<SuspensionRow> changedSuspensions() {
        return after.suspensions().values().stream().filter(row -> !row.equals(stored(row)));
    }

    /** The suspension as it was before; null if it is new. */
    public @Nullable SuspensionRow stored(SuspensionRow row) {
        return before == null ? null : before.suspensions().get(row.id());
    }
}
