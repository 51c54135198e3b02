package dev.fermata.server.internal.http;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a handler returns: a reply now, one later, or a download. */
public sealed interface HandlerResult permits Reply, Download, HandlerResult.Later {
    /** Applies the function for this kind of result. */
    <R> R match(Function<Reply, R> reply, Function<Later, R> later, Function<Download, R> download);

    /**
     * A long poll, which holds no thread.
     *
     * @param begin starts the wait, once the limit on long polls has admitted it
     * @param heldBytes the size of the payload that the reply will have
     * @param ifCutShort is sent instead if the server closes or the engine becomes unavailable meanwhile. Unless it is
     *     an error, it is also sent if there are too many long polls.
     */
    record Later(Supplier<CompletableFuture<Reply>> begin, int heldBytes, Reply ifCutShort) implements HandlerResult {
        @Override
        public <R> R match(Function<Reply, R> reply, Function<Later, R> later, Function<Download, R> download) {
            return later.apply(this);
        }
    }
}
