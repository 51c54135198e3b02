package dev.fermata.internal.background;

import dev.fermata.internal.text.Limits;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Turning a value into JSON and checking it takes ten times its size for a moment. That work needs only the processor,
 * so large values lose little by taking turns. There is one queue for the JVM, as there is one heap.
 */
public final class LargeValueLimiter {
    private static final Semaphore TURNS =
            new Semaphore((int) Math.max(1, Limits.SHARE_BYTES / Limits.JSON_BYTES / 4), true);

    private LargeValueLimiter() {}

    /** Calls must not nest. */
    public static <T> T convert(int characters, Supplier<T> conversion) {
        if (characters <= Limits.SMALL_BYTES) {
            return conversion.get();
        }
        TURNS.acquireUninterruptibly();
        try {
            return conversion.get();
        } finally {
            TURNS.release();
        }
    }
}
