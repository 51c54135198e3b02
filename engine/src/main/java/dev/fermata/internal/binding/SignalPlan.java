package dev.fermata.internal.binding;

import dev.fermata.execution.StartRequest;
import dev.fermata.internal.admission.Signalling;
import dev.fermata.internal.admission.Starts;
import dev.fermata.internal.definition.Initiators;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.signal.SignalRequest;
import java.util.Optional;

/** Finds the execution that a message's signal is for. */
record SignalPlan(String tenant, Action.Lookup lookup) {
    Stimulus toExisting(String workflow, String key, SignalRequest signal) {
        return signalTo(find(workflow, key).orElseThrow(() -> Signalling.noSuchKey(workflow, key)), signal);
    }

    Stimulus toExistingOrNew(StartRequest request, SignalRequest signal) {
        Optional<Origin> existing = find(request.workflow(), Signalling.keyOf(request));
        if (existing.isPresent()) {
            return signalTo(existing.get(), signal);
        }
        Initiators.requireIfNeeded(request, "The message's start", "Name one with withInitiator.");
        Stimulus.Start start = Starts.of(tenant, request, lookup.registry());
        return Signalling.withFirst(start, request, signal, lookup.registry());
    }

    private Optional<Origin> find(String workflow, String key) {
        return lookup.queries()
                .execution(tenant, workflow, Checks.key("The execution's key", key))
                .map(ExecutionRow::origin);
    }

    private Stimulus.Signal signalTo(Origin execution, SignalRequest signal) {
        return Signalling.of(execution, signal, lookup.registry());
    }
}
