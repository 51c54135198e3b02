package dev.fermata.server;

import dev.fermata.internal.addon.store.TokenStore;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** An API token without its secret. Immutable. */
public final class ApiToken {
    private final TokenStore.Row row;

    ApiToken(TokenStore.Row row) {
        this.row = row;
    }

    /** Identifies the token in lists and for revoking. It is not secret. */
    public UUID id() {
        return row.id();
    }

    /** Whom it stands for, with the groups and roles that it was created with. */
    public Caller caller() {
        return Caller.of(row.tenant(), row.holder());
    }

    /** What the token is for. */
    public String label() {
        return row.label();
    }

    public Instant createdAt() {
        return row.createdAt();
    }

    /** Empty if it lasts until it is revoked. */
    public Optional<Instant> expiresAt() {
        return row.expiresAt();
    }

    /** When it was first revoked. Empty if it has not been. */
    public Optional<Instant> revokedAt() {
        return row.revokedAt();
    }

    /** Whether it was neither revoked nor expired when it was read, by the database's clock. */
    public boolean isValid() {
        return revokedAt().isEmpty() && expiresAt().map(row.readAt()::isBefore).orElse(true);
    }

    @Override
    public String toString() {
        return "token " + id() + " for " + caller();
    }
}
