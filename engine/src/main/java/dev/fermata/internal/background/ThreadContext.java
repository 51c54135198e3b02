package dev.fermata.internal.background;

import io.opentelemetry.context.Context;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * The thread state that user code can change and the engine can restore: the log fields, the trace
 * context, the context class loader and the interrupt flag. It isolates calls that share a thread.
 */
public final class ThreadContext implements AutoCloseable {
    private final @Nullable Map<String, String> logFields = MDC.getCopyOfContextMap();
    private final Context trace = Context.current();
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    private ThreadContext() {}

    /** Closing the result restores the current thread's present state, and clears its interrupt flag. */
    public static ThreadContext save() {
        return new ThreadContext();
    }

    @Override
    @SuppressWarnings("MustBeClosedChecker") // Closing that scope would bring back the context that was left open.
    public void close() {
        if (logFields == null) {
            MDC.clear();
        } else {
            MDC.setContextMap(logFields);
        }
        if (!trace.equals(Context.current())) {
            trace.makeCurrent();
        }
        Thread.currentThread().setContextClassLoader(loader);
        Thread.interrupted();
    }
}
