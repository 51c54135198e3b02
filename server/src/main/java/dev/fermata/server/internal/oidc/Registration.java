package dev.fermata.server.internal.oidc;

import org.jspecify.annotations.Nullable;

/** This server as a client of the provider. */
public record Registration(String id, @Nullable String secret) {
    /** Leaves the secret out. */
    @Override
    public String toString() {
        return id;
    }
}
