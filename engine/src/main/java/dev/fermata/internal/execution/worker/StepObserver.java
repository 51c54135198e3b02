package dev.fermata.internal.execution.worker;

import dev.fermata.internal.instance.monitor.ActivityListeners;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.instance.trace.Traces;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Wraps an attempt in a span, a timer and log fields. */
record StepObserver(ActivityListeners listeners, Traces traces) {
    @FunctionalInterface
    interface Call<S> {
        S run() throws Throwable;
    }

    @Inject
    StepObserver {}

    <S> S around(AttemptContext attempt, Call<S> call) throws Throwable {
        LogFields.at(attempt.node());
        if (listeners.isEmpty() && !traces.isOn()) {
            return call.run();
        }
        String kind = attempt.isUndo() ? "undo" : "step";
        Span span = traces.span(kind + " " + attempt.node(), attempt.origin(), attempt.node())
                .setAttribute("fermata.attempt", attempt.attempt())
                .startSpan();
        long began = System.nanoTime();
        boolean succeeded = false;
        try (Scope ignored = span.makeCurrent()) {
            S result = call.run();
            succeeded = true;
            return result;
        } catch (Throwable thrown) {
            // Only its type, since its message may quote the state.
            span.setStatus(StatusCode.ERROR)
                    .setAttribute("error.type", thrown.getClass().getName());
            throw thrown;
        } finally {
            span.end();
            listeners.stepRan(
                    attempt.definition().workflow(),
                    attempt.node(),
                    kind,
                    Duration.ofNanos(System.nanoTime() - began),
                    succeeded);
        }
    }

    /** Propagates the span and the log fields to another thread. */
    static <S> Callable<S> propagating(AttemptContext attempt, Callable<S> code) {
        return Context.current().wrap(() -> {
            try (LogFields ignored = LogFields.of(attempt.origin(), attempt.node())) {
                return code.call();
            }
        });
    }
}
