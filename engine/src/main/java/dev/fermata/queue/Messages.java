package dev.fermata.queue;

import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One tenant's tracked messages. It works on any instance, whether or not that instance has the binding. Thread-safe.
 *
 * <p>Every method but {@link #activity} throws {@link UnavailableException} while the database is unavailable, and
 * every method that takes an id, except {@link #find}, throws {@link NotFoundException} if the tenant has no such
 * message.
 */
public interface Messages {
    /** Reads a message. Empty if the tenant has none with this id. */
    Optional<TrackedMessage> find(UUID id);

    /** Like {@link #find(UUID)}, for one that must exist. */
    TrackedMessage get(UUID id);

    /** Lists messages, newest first. */
    Page<TrackedMessage> list(MessageQuery query, PageRequest page);

    /**
     * Gives a parked message a fresh set of attempts. It is read again from its raw body, by the binding as it is now,
     * and stays ahead of the rest of its group.
     */
    MessageChange replay(UUID id);

    /** Discards a parked message, which lets its group go on and frees its business key. It stays until its purge. */
    MessageChange discard(UUID id);

    /** The counts of each queue that this instance has bound for the tenant. */
    List<SourceActivity> activity();
}
