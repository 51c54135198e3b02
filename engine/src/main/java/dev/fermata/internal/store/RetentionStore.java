package dev.fermata.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds and deletes what has ended before a cutoff. */
public interface RetentionStore {
    /**
     * An execution, with its place in its tree.
     *
     * @param isPurgeable whether it ended before the cutoff, and has no work, event, mail or notice left
     */
    record TreeMember(
            UUID id, @Nullable UUID parentId, int pass, int position, boolean hasChildren, boolean isPurgeable) {}

    /**
     * Part of a pass over the executions.
     *
     * @param roots those that are purgeable and have no parent
     * @param last the id to continue after, or null at the end
     */
    record IdRange(List<TreeMember> roots, @Nullable UUID last) {}

    /** The database's time this long ago. */
    Instant ago(Duration age);

    /** Scans the next executions that began before the cutoff. */
    IdRange roots(Instant cutoff, @Nullable UUID after, int limit);

    List<TreeMember> children(List<UUID> parents, Instant cutoff, @Nullable TreeMember after, int limit);

    /** Deletes those that are purgeable, childless and not locked, with all that they own. Returns how many. */
    int delete(List<UUID> executions, Instant cutoff);

    int deleteSubstitutions(Instant cutoff, int limit);
}
