package dev.fermata.internal.instance.trace;

import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Origin;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.TracerProvider;
import io.opentelemetry.context.Context;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;

/** Creates spans in executions' traces. They hold ids and names from code, and nothing from a person or a step. */
@Singleton
public final class Traces {
    private final Tracer tracer;
    private final boolean on;

    @Inject
    Traces(OpenTelemetry openTelemetry) {
        this.tracer = openTelemetry.getTracer("dev.fermata");
        this.on = !openTelemetry.getTracerProvider().equals(TracerProvider.noop());
    }

    public boolean isOn() {
        return on;
    }

    /** Gives each start that was made outside any trace a trace of its own. */
    public List<? extends Command> withRootSpans(List<? extends Command> commands) {
        return on ? commands.stream().map(this::withRootSpans).toList() : commands;
    }

    private Command withRootSpans(Command command) {
        if (!(command instanceof Command.Start start) || start.origin().traceparent() != null) {
            return command;
        }
        Span root = span("start " + start.origin().definition().workflow(), start.origin(), start.node())
                .startSpan();
        root.end();
        return start.withOrigin(Traceparents.within(root, start.origin()));
    }

    /** A child of the span that the execution was started in, whichever span is current on this thread. */
    public SpanBuilder span(String name, Origin origin, String node) {
        return tracer.spanBuilder(name)
                .setParent(Context.root().with(Span.wrap(Traceparents.read(origin.traceparent()))))
                .setAttribute("fermata.tenant", origin.tenant())
                .setAttribute("fermata.execution", origin.id().toString())
                .setAttribute("fermata.workflow", origin.definition().workflow())
                .setAttribute("fermata.version", origin.definition().version())
                .setAttribute("fermata.workflow_node", node);
    }
}
