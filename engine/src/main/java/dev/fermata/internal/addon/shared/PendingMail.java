package dev.fermata.internal.addon.shared;

import dev.fermata.internal.background.lease.LeasedItem;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * One person's mail about one event, under lease.
 *
 * @param note what the sender needs to know about the event
 * @param attempts including this one
 * @param dropped it was given up earlier, and is due only to be deleted
 * @param now the database's time when it was leased
 */
public record PendingMail(
        UUID executionId,
        int seq,
        String recipient,
        String tenant,
        UUID suspensionId,
        Json note,
        Instant createdAt,
        int attempts,
        boolean dropped,
        Instant now)
        implements LeasedItem {
    /** Differs for each lease, since a mail that is resent while it is held must be handled again. */
    @Override
    public Object key() {
        return List.of(executionId, seq, recipient, createdAt, attempts);
    }
}
