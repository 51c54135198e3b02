package dev.fermata.internal.background.lease;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does the work of a {@link LeasedQueue}. Each handler has its own threads, so a slow one never delays another. */
public interface Handler<T extends LeasedItem> {
    /**
     * How much a handler takes at once.
     *
     * @param name for its threads
     * @param batchSize the most items in one call
     * @param prefetch how many batches are claimed beyond those that can start at once
     * @param slowAfter when a call stops counting against {@code threads}, so that calls which hang do not block the
     *     rest. After three times as long it is {@linkplain LeaseStore#markStuck marked as stuck}. Null if
     *     {@code threads} is a hard limit
     */
    record Concurrency(
            String name,
            int threads,
            int batchSize,
            int prefetch,
            @Nullable Duration slowAfter) {
        public static Concurrency fixed(String name, int threads, int batchSize) {
            return new Concurrency(name, threads, batchSize, 0, null);
        }
    }

    Concurrency concurrency();

    /** An item goes to the first of the queue's handlers that accepts it. */
    default boolean accepts(T item) {
        return true;
    }

    /**
     * Runs on a new thread each time, and must {@linkplain LeasedQueue#report report} an outcome for each item before
     * it returns. An item without one is handed back, and anything thrown shows in health.
     */
    void handle(List<T> batch);
}
