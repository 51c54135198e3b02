package dev.fermata.internal.workflow.definition;

import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.signal.Signal;
import java.util.List;

/**
 * What a node uses from outside its graph. The engine accepts these signals, registers these workflows, and starts a
 * sender for each of these destinations.
 */
public record Dependencies(
        List<Signal<?>> signals, List<Definition<?>> workflows, List<QueueDestination> destinations) {
    static final Dependencies NONE = new Dependencies(List.of(), List.of(), List.of());

    static Dependencies on(Definition<?> workflow) {
        return new Dependencies(List.of(), List.of(workflow), List.of());
    }
}
