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

/** Gives an attempt its span, its time and its fields in the log. */
record StepObserver(ActivityListeners probes, Traces traces) {
    @FunctionalInterface
    interface Call<S> {
        S run() throws Throwable;
    }

    @Inject
    StepObserver {}

    <S> S around(AttemptContext attempt, Call<S> call) throws Throwable {
        LogFields.at(attempt.node());
        if (probes.isEmpty() && !traces.isOn()) {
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
            probes.stepRan(
                    attempt.definition().workflow(),
                    attempt.node(),
                    kind,
                    Duration.ofNanos(System.nanoTime() - began),
                    succeeded);
        }
    }

    /** Takes the span and the log fields along to another thread. */
    static <S> Callable<S> carried(AttemptContext attempt, Callable<S> code) {
        return Context.current().wrap(() -> {
            try (LogFields ignored = LogFields.of(attempt.origin(), attempt.node())) {
                return code.call();
            }
        });
    }
}
