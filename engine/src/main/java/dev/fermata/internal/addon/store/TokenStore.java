package dev.fermata.internal.addon.store;

import dev.fermata.identity.Actor;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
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

    /** Returns the new token's id. */
    UUID insert(String digest, String tenant, Actor holder, String label, @Nullable Duration lifetime);

    Optional<Row> find(String digest);

    /** Newest first. */
    <T> Page<T> list(String tenant, PageRequest page, Function<Row, T> view);

    /** Keeps the time of an earlier revocation. Returns false if the tenant has no such token. */
    boolean revoke(String tenant, UUID id);
}
