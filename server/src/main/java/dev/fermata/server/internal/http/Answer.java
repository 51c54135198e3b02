package dev.fermata.server.internal.http;

import java.util.concurrent.CompletableFuture;

/** What a handler returns: a reply now, one later, or a download. */
public sealed interface Answer permits Reply, Download, Answer.Later {
    /**
     * A reply that is waited for without a thread.
     *
     * @param ifCutShort is sent instead if the server closes or the engine becomes unavailable meanwhile
     */
    record Later(CompletableFuture<Reply> reply, Reply ifCutShort) implements Answer {}
}
