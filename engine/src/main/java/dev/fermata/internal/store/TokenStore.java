package dev.fermata.internal.store;

import dev.fermata.identity.Actor;
import dev.fermata.page.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** API tokens, of which only digests are kept. */
public interface TokenStore {
    /** A token as it was at {@code readAt}, by the database's clock. */
    record Row(
            UUID id,
            String tenant,
            Actor holder,
            String label,
            Instant createdAt,
            Optional<Instant> expiresAt,
            Optional<Instant> revokedAt,
            Instant readAt) {}

    void insert(UUID id, String digest, String tenant, Actor holder, String label, @Nullable Duration lifetime);

    Optional<Row> find(String digest);

    /** Newest first. */
    ResultPage<Row> list(String tenant, PageRequest page);

    /** Keeps the time of an earlier revocation. Returns false if the tenant has no such token. */
    boolean revoke(String tenant, UUID id);
}
