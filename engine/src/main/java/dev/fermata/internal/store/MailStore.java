package dev.fermata.internal.store;

import dev.fermata.event.Event;
import dev.fermata.json.Json;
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
     * One person's mail about one event.
     *
     * @param attempts this one included
     * @param dropped it has been given up, and is only to be removed
     * @param now the database's time at the lease
     */
    record Unsent(
            UUID executionId,
            int seq,
            String recipient,
            String tenant,
            UUID suspensionId,
            Json note,
            Instant createdAt,
            int attempts,
            boolean dropped,
            Instant now) {}

    /** A mail whose last attempt failed, or that a failing server holds up. */
    record Failed(String recipient, UUID suspensionId, Instant createdAt, String error, boolean dropped) {}

    /** The most mails that one call of {@link #resend} takes. */
    int RESEND_LIMIT = 10_000;

    /** Adds a mail for each recipient who has none waiting for this event, which must be a suspension's. */
    void add(Event event, Collection<String> recipients, Json note);

    /** Takes what has been due longest. It falls due again when the lease ends. */
    List<Unsent> lease(int limit, Duration lease);

    void postpone(Unsent mail, String error, Duration delay);

    /** Gives it up, and keeps it among the {@link #failed} for a while. */
    void drop(Unsent mail, String error, Duration keptFor);

    /** Leaves a dropped mail alone if it has been {@linkplain #resend resent} since its lease. */
    void remove(Unsent mail);

    /** Newest first. */
    ResultPage<Failed> failed(String tenant, PageRequest page);

    /** Makes dropped mail due as if it were new, and returns how many. A null filter matches all. */
    int resend(String tenant, @Nullable String recipient, @Nullable UUID suspensionId);

    MailServerStore server();
}
