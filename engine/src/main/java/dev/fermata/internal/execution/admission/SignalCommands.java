package dev.fermata.internal.execution.admission;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.SignalWaits;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.Workflow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks signals and turns them into commands. */
public final class SignalCommands {

    private SignalCommands() {}

    /**
     * The command for a request.
     *
     * @throws InvalidInputException if no wait of the execution could ever consume the signal
     */
    public static Command.Signal of(Origin execution, SignalRequest request, WorkflowRegistry registry) {
        return of(execution, request, registry, Optional.empty());
    }

    /** For the signal that comes with a start, whose request may carry a workflow that this instance does not hold. */
    public static Command.Start withFirstSignal(
            Command.Start start, StartRequest starting, SignalRequest signal, WorkflowRegistry registry) {
        return start.withSignal(of(start.origin(), signal, registry, starting.definition()));
    }

    private static Command.Signal of(
            Origin execution, SignalRequest request, WorkflowRegistry registry, Optional<Workflow<?>> fromRequest) {
        DefinitionId id = execution.definition();
        String name = request.name();
        Optional<Actor> caller = request.caller();
        Optional<Signal<?>> declared = caller.map(sender -> admitted(registry.requireHeld(id), name, sender));
        String payload = JsonText.withinLimits(
                text("definition.subject.signalPayload"), request.payload().toString());
        if (declared.isPresent()) {
            Class<?> type = declared.get().type();
            payload = StoredValue.of(
                            text("definition.subject.signalPayload"), JsonBinding.readInput(payload, type), type)
                    .json();
        }
        Map<String, SignalWaits> awaited = registry.signalWaits(id);
        SignalWaits waits = awaited.get(name);
        if (waits == null) {
            throw noWait(id, name, List.copyOf(awaited.keySet()));
        }
        Lineage lineage = execution.lineage();
        if (lineage != null && lineage.branch()) {
            throw new InvalidInputException(text("admission.signalToBranch", execution.id(), lineage.parentId()));
        }
        // Only the signal's name is stored, so without the workflow's classes the payload cannot be checked.
        Definition<?> definition =
                registry.find(id).or(() -> fromRequest.map(Definition::of)).orElse(null);
        if (definition != null) {
            requireReadable(definition, name, payload);
        }
        // Every signal has a key, so that one whose commit reply was lost can be sent again.
        String key = request.key().orElseGet(() -> Ids.next().toString());
        return new Command.Signal(
                execution.tenant(),
                execution.id(),
                name,
                key,
                payload,
                caller.map(Actor::id).orElse(null),
                waits);
    }

    public static String keyOf(StartRequest start) {
        return start.key().orElseThrow(() -> new InvalidInputException(text("admission.keyNeeded")));
    }

    public static NotFoundException noSuchKey(String workflow, String key) {
        return new NotFoundException(text("admission.noSuchKey", Text.quote(workflow), Text.quote(key)));
    }

    /** Errors name only the signals that the caller may send. */
    private static Signal<?> admitted(Definition<?> definition, String name, Actor caller) {
        Map<String, Signal<?>> signals = new HashMap<>();
        definition.signals().forEach(signal -> signals.putIfAbsent(signal.name(), signal));
        List<String> permitted = signals.values().stream()
                .filter(signal -> signal.admits(caller))
                .map(Signal::name)
                .toList();
        if (permitted.contains(name)) {
            return requireNonNull(signals.get(name));
        } else if (signals.containsKey(name) || (permitted.isEmpty() && !caller.hasRole(Role.ADMIN))) {
            throw new NotAllowedException(text("admission.mayNotSignal", Text.quote(caller.id()), Text.quote(name)));
        }
        throw noWait(definition.id(), name, permitted);
    }

    /** Any wait for a signal of that name may consume it, and would stall on a payload that it cannot read. */
    private static void requireReadable(Definition<?> definition, String name, String payload) {
        definition
                .signals()
                .filter(signal -> signal.name().equals(name))
                .map(Signal::type)
                .distinct()
                .forEach(type -> {
                    try {
                        new StoredValue<>(payload, type).read();
                    } catch (InvalidInputException e) {
                        throw new InvalidInputException(text(
                                "admission.unreadableSignal",
                                definition,
                                Text.quote(name),
                                type.getSimpleName(),
                                e.localizable()));
                    }
                });
    }

    private static InvalidInputException noWait(DefinitionId definition, String name, List<String> others) {
        return new InvalidInputException(
                text("admission.noSuchSignal", definition, Text.quote(name), Text.suggestion(name, others)));
    }
}
