package dev.fermata.internal.store;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The share of the heap for large reads, which take their turns. There is one for the JVM, as there is one heap. A
 * small read never comes here.
 */
public final class ReadBudget {
    private static final int UNIT = 1 << 10;
    private static final int UNITS = (int) (Limits.SHARE_BYTES / UNIT);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
    private static final Semaphore FREE = new Semaphore(UNITS, true);
    private static final ThreadLocal<@Nullable Request> CURRENT = new ThreadLocal<>();

    /** Keeps what its thread's reads reserve, since making an answer of rows takes more memory than reading them. */
    public static final class Request implements AutoCloseable {
        private final Duration patience;
        private int held;

        private Request(Duration patience) {
            this.patience = patience;
        }

        /** One that holds a part never waits for more, or all requests could end up waiting for each other. */
        private void reserve(int units) {
            try {
                if (held == 0) {
                    if (!FREE.tryAcquire(units, patience.toNanos(), TimeUnit.NANOSECONDS)) {
                        throw new UnavailableException(
                                "Too many large reads are under way for this node's memory. Try again in a moment.",
                                null);
                    }
                    held = units;
                } else if (units > held && FREE.tryAcquire(units - held)) {
                    held = units;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new UnavailableException("The wait for memory was interrupted.", e);
            }
        }

        @Override
        public void close() {
            CURRENT.remove();
            if (held > 0) {
                FREE.release(held);
                held = 0;
            }
        }
    }

    private ReadBudget() {}

    /** Begins a client's request on this thread. Requests do not nest. */
    public static Request beginRequest() {
        return beginRequest(LONGEST_WAIT);
    }

    static Request beginRequest(Duration patience) {
        Request request = new Request(patience);
        CURRENT.set(request);
        return request;
    }

    public static boolean isInRequest() {
        return CURRENT.get() != null;
    }

    /**
     * Reads once there is room for this many bytes. A job or a Java caller waits as long as it takes.
     *
     * @throws UnavailableException if a request has waited for too long
     */
    public static <T> T read(long bytes, Supplier<T> read) {
        int units = (int) Math.min(UNITS, bytes / UNIT);
        Request request = CURRENT.get();
        if (request != null) {
            request.reserve(units);
            return read.get();
        }
        FREE.acquireUninterruptibly(units);
        try {
            return read.get();
        } finally {
            FREE.release(units);
        }
    }
}
