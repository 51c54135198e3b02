package dev.fermata.internal.store;

import dev.fermata.event.Event;
import dev.fermata.internal.addon.shared.FailedMail;
import dev.fermata.internal.background.lease.LeasedItem;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Mail that has yet to be sent. */
public interface MailStore {
    /**
     * One person's mail about one event, under lease.
     *
     * @param attempts including this one
     * @param dropped it was given up earlier, and is due only to be deleted
     * @param now the database's time when it was leased
     */
    record PendingMail(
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

    /** The most mails that one call of {@link #resend} takes. */
    int RESEND_LIMIT = 10_000;

    /** Adds a mail for each recipient who has none waiting for this event, which must be a suspension's. */
    void add(Event event, Collection<String> recipients, Json note);

    /** Leases what has been due for longest. It becomes due again when the lease ends. */
    List<PendingMail> lease(int limit, Duration lease);

    /** A null error keeps the previous one. */
    void postpone(PendingMail mail, @Nullable String error, Duration delay);

    /** Stops trying to send it, and keeps it among the {@link #failed} for a while. */
    void drop(PendingMail mail, String error, Duration keptFor);

    /** Deletes it, unless it was dropped and has been {@linkplain #resend resent} since its lease. */
    void remove(PendingMail mail);

    /** Newest first. */
    Page<FailedMail> failed(String tenant, PageRequest page);

    /** Makes dropped mail due as if it were new, and returns how many. A null filter matches all. */
    int resend(String tenant, @Nullable String recipient, @Nullable UUID suspensionId);

    MailServerStore server();
}
