package dev.fermata.benchmarks.engine;

import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/**
 * One execution, as its client follows it.
 *
 * @param asked gives the engine's id for the approval
 * @param resumed gives the time at which the step after the approval began
 * @param ended completes once the end is committed
 */
public record Trip(
        long number,
        CompletableFuture<String> asked,
        CompletableFuture<Instant> resumed,
        CompletableFuture<Void> ended) {

    void fail(Throwable cause) {
        asked.completeExceptionally(cause);
        resumed.completeExceptionally(cause);
        ended.completeExceptionally(cause);
    }
}
