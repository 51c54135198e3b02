package dev.fermata.internal.store;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits the memory that large reads hold at once. It is static, since the JVM has one heap. Small reads bypass it.
 */
public final class ReadBudget {
    private static final int UNIT = 1 << 10;
    private static final int UNITS = (int) (Limits.LARGE_BYTES_BUDGET / UNIT);
    private static final Duration MAX_WAIT = Duration.ofSeconds(10);
    private static final Semaphore FREE = new Semaphore(UNITS, true);
    private static final ThreadLocal<@Nullable Request> CURRENT = new ThreadLocal<>();

    /**
     * Holds its thread's reservations until it is closed, since building a response takes more memory than the rows.
     */
    public static final class Request implements AutoCloseable {
        private final Duration maxWait;
        private int held;

        private Request(Duration maxWait) {
            this.maxWait = maxWait;
        }

        /** A request that already holds a reservation never waits for more, which could deadlock. */
        private void reserve(int units) {
            try {
                if (held == 0) {
                    if (!FREE.tryAcquire(units, maxWait.toNanos(), TimeUnit.NANOSECONDS)) {
                        throw new UnavailableException(text("error.readBudget"), null);
                    }
                    held = units;
                } else if (units > held && FREE.tryAcquire(units - held)) {
                    held = units;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new UnavailableException(text("error.readInterrupted"), e);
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
        return beginRequest(MAX_WAIT);
    }

    static Request beginRequest(Duration maxWait) {
        Request request = new Request(maxWait);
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
