package dev.fermata.internal.instance.trace;

import dev.fermata.internal.execution.transition.Origin;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stores a span's context as a W3C traceparent. Baggage and trace state may hold anything, and are dropped. */
public final class Traceparents {
    private static final Pattern FORM = Pattern.compile("00-([0-9a-f]{32})-([0-9a-f]{16})-([0-9a-f]{2})");

    private Traceparents() {}

    /** The origin with the span as its trace parent, or unchanged if the span is not valid. */
    public static Origin within(Span span, Origin origin) {
        SpanContext context = span.getSpanContext();
        return context.isValid()
                ? origin.inTrace(String.join(
                        "-",
                        "00",
                        context.getTraceId(),
                        context.getSpanId(),
                        context.getTraceFlags().asHex()))
                : origin;
    }

    /** Links the span of a caller who acts on an execution to that execution's trace. */
    public static void linkCallerTo(Origin origin) {
        Span caller = Span.current();
        if (caller.isRecording() && origin.traceparent() != null) {
            caller.addLink(read(origin.traceparent()));
        }
    }

    /** A malformed value counts as no trace, since tracing must never stop an execution. */
    static SpanContext read(@Nullable String traceparent) {
        Matcher parts = FORM.matcher(traceparent == null ? "" : traceparent);
        return parts.matches()
                ? SpanContext.createFromRemoteParent(
                        parts.group(1), parts.group(2), TraceFlags.fromHex(parts.group(3), 0), TraceState.getDefault())
                : SpanContext.getInvalid();
    }
}
