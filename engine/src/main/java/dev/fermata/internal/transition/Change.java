package dev.fermata.internal.transition;

import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a transition did to one execution. The store writes the difference between the two snapshots.
 *
 * @param before null if the execution is new
 * @param replies one for each stimulus, in their order
 */
public record Change(
        @Nullable Snapshot before, Snapshot after, List<EventRow> events, List<Effect> effects, List<Reply> replies) {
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
                replies);
    }

    /** Those that were stored as pending, and no longer are. */
    public Stream<SuspensionRow> closedSuspensions() {
        return before == null
                ? Stream.empty()
                : before.suspensions().values().stream()
                        .filter(SuspensionRow::isPending)
                        .map(row -> after.suspension(row.id()))
                        .filter(row -> !row.isPending());
    }

    public Stream<SuspensionRow> openedSuspensions() {
        return after.suspensions().values().stream()
                .filter(row -> before == null || !before.suspensions().containsKey(row.id()));
    }
}
