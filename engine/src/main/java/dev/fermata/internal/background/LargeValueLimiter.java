package dev.fermata.internal.background;

import dev.fermata.internal.text.Limits;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Limits how many large values are converted to or from JSON at once, since a conversion briefly needs ten times the
 * value's size. The work is CPU-bound, so waiting costs little throughput. The limit is for the whole JVM, like the
 * heap.
 */
public final class LargeValueLimiter {
    private static final Semaphore PERMITS =
            new Semaphore((int) Math.max(1, Limits.LARGE_BYTES_BUDGET / Limits.JSON_BYTES / 4), true);

    private LargeValueLimiter() {}

    /** Calls must not nest. */
    public static <T> T convert(int characters, Supplier<T> conversion) {
        if (characters <= Limits.SMALL_BYTES) {
            return conversion.get();
        }
        PERMITS.acquireUninterruptibly();
        try {
            return conversion.get();
        } finally {
            PERMITS.release();
        }
    }
}
