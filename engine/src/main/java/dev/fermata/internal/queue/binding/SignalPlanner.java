package dev.fermata.internal.queue.binding;

import static dev.fermata.error.Localizable.text;

import dev.fermata.execution.StartRequest;
import dev.fermata.internal.execution.admission.SignalCommands;
import dev.fermata.internal.execution.admission.StartCommands;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.workflow.definition.InitiatorCheck;
import dev.fermata.signal.SignalRequest;
import java.util.Optional;

/** Finds the execution that a message's signal is for. */
record SignalPlanner(String tenant, BindingAction.Lookup lookup) {
    Command toExisting(String workflow, String key, SignalRequest signal) {
        return signalTo(find(workflow, key).orElseThrow(() -> SignalCommands.noSuchKey(workflow, key)), signal);
    }

    Command toExistingOrNew(StartRequest request, SignalRequest signal) {
        Optional<Origin> existing = find(request.workflow(), SignalCommands.keyOf(request));
        if (existing.isPresent()) {
            return signalTo(existing.get(), signal);
        }
        InitiatorCheck.forMessage(request);
        Command.Start start = StartCommands.of(tenant, request, lookup.registry());
        return SignalCommands.withFirstSignal(start, request, signal, lookup.registry());
    }

    private Optional<Origin> find(String workflow, String key) {
        return lookup.queries()
                .execution(tenant, workflow, Checks.key(text("queue.subject.executionKey"), key))
                .map(ExecutionRow::origin);
    }

    private Command.Signal signalTo(Origin execution, SignalRequest signal) {
        return SignalCommands.of(execution, signal, lookup.registry());
    }
}
