package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.Notice;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** Notices between executions that have yet to be applied. */
public interface NoticeStore {
    /**
     * A stored notice.
     *
     * @param body a {@link Notice} as JSON
     */
    record StoredNotice(UUID id, UUID target, String body, int failures) {}

    /** The oldest that are due. They are not locked: whoever locks the target and deletes the notice applies it. */
    List<StoredNotice> due(int limit);

    /** Returns false if another instance has deleted one of them first. */
    boolean delete(Transaction transaction, Collection<UUID> ids);

    void postpone(Collection<UUID> ids, Duration delay, boolean failed);
}
