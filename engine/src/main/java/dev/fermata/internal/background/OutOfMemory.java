package dev.fermata.internal.background;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import java.util.function.Supplier;

/** A full heap fails whichever thread allocates next, so the error says nothing about that thread's work. */
public final class OutOfMemory {
    private static final Backoff PAUSES = new Backoff(ofMillis(50), ofSeconds(2));
    private static final int RETRIES = 8;
    private static final int DEEPEST_CAUSE = 20;

    private OutOfMemory() {}

    /** Looks at the causes too, since libraries wrap the error. */
    public static boolean caused(Throwable failure) {
        Throwable link = failure;
        for (int depth = 0; link != null && depth < DEEPEST_CAUSE; depth++, link = link.getCause()) {
            if (link instanceof OutOfMemoryError) {
                return true;
            }
        }
        return false;
    }

    /** Repeats work that has no side effects for a few seconds, in which other threads may free the heap. */
    public static <T> T retrying(Supplier<T> work) {
        for (int failures = 0; ; failures++) {
            try {
                return work.get();
            } catch (OutOfMemoryError full) {
                if (failures == RETRIES) {
                    throw full;
                }
                Threads.pause(PAUSES.after(failures));
            }
        }
    }
}
