package dev.fermata.server.internal.http;

import java.util.concurrent.CompletableFuture;

/** What a handler returns: a reply now, or one later. */
public sealed interface Answer permits Reply, Answer.Later {
    /**
     * A reply that is waited for without a thread.
     *
     * @param ifCutShort is sent instead if the server closes or the engine becomes unavailable meanwhile
     */
    record Later(CompletableFuture<Reply> reply, Reply ifCutShort) implements Answer {}
}
