package dev.fermata.internal.instance.monitor;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.event.Event;
import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.instance.trace.Traces;
import dev.fermata.internal.text.EnumNames;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import java.util.Set;

/** Records committed events in their execution's trace, each as a span of zero length. */
record EventSpans(Traces traces) implements CommitObserver {
    private static final Set<String> MARKED = Set.of(
            Event.EXECUTION_STARTED,
            Event.EXECUTION_STALLED,
            Event.EXECUTION_RETRIED,
            Event.EXECUTION_COMPLETED,
            Event.EXECUTION_FAILED,
            Event.EXECUTION_CANCELLED,
            Event.SUSPENSION_CREATED,
            Event.SUSPENSION_DECIDED,
            Event.SUSPENSION_EXPIRED,
            Event.SIGNAL_RECEIVED);

    @Override
    public void committed(Committed commit) {
        for (Change change : commit.changes()) {
            for (EventRow event : change.events()) {
                if (MARKED.contains(event.type())) {
                    mark(change, event);
                }
            }
        }
    }

    private void mark(Change change, EventRow event) {
        ExecutionRow execution = change.after().execution();
        Span span = traces.span(event.type(), execution.origin(), requireNonNullElse(event.node(), execution.node()))
                .startSpan();
        if (event.suspensionId() != null) {
            SuspensionRow suspension = change.after().suspension(event.suspensionId());
            span.setAttribute("fermata.suspension", suspension.id().toString())
                    .setAttribute(
                            "fermata.suspension.status",
                            EnumNames.of(suspension.state().status()))
                    .setAttribute("fermata.suspension.timeout_behavior", EnumNames.of(suspension.behavior()));
        }
        if (event.type().equals(Event.EXECUTION_FAILED) || event.type().equals(Event.EXECUTION_STALLED)) {
            span.setStatus(StatusCode.ERROR);
        }
        span.end();
    }
}
