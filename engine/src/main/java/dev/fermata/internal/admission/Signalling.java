package dev.fermata.internal.admission;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.Node;
import dev.fermata.internal.definition.SignalNode;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Checks signals and turns them into stimuli. */
public final class Signalling {

    private Signalling() {}

    /**
     * The stimulus for a request.
     *
     * @param definition gives the execution's workflow, which only a signal from outside is checked against
     */
    public static Stimulus.Signal of(
            String tenant, UUID executionId, SignalRequest request, Supplier<Definition<?>> definition) {
        Optional<Actor> caller = request.caller();
        Optional<Signal<?>> declared = caller.map(sender -> admitted(definition.get(), request.name(), sender));
        String payload =
                JsonText.withinLimits("The signal's payload", request.payload().toString());
        if (declared.isPresent()) {
            Class<?> type = declared.get().type();
            payload = StoredValue.of("The signal's payload", JsonBinding.readInput(payload, type), type)
                    .json();
        }
        // Every signal has a key, so that one whose commit reply was lost can be sent again.
        String key = request.key().orElseGet(() -> Ids.next().toString());
        return new Stimulus.Signal(
                tenant,
                executionId,
                request.name(),
                key,
                payload,
                caller.map(Actor::id).orElse(null));
    }

    public static String keyOf(StartRequest start) {
        return start.key().orElseThrow(() -> new InvalidInputException("To signal or start, the start needs a key."));
    }

    public static NotFoundException noSuchKey(String workflow, String key) {
        return new NotFoundException("execution of " + Text.quote(workflow) + " with the key", Text.quote(key));
    }

    /** A caller is told the names of only those signals that they may send. */
    private static Signal<?> admitted(Definition<?> definition, String name, Actor caller) {
        Map<String, Signal<?>> signals = new HashMap<>();
        for (Node<?> node : definition.graph().nodes().values()) {
            if (node instanceof SignalNode<?, ?> wait) {
                signals.putIfAbsent(wait.signal().name(), wait.signal());
            }
        }
        List<String> permitted = signals.values().stream()
                .filter(signal -> signal.admits(caller))
                .map(Signal::name)
                .toList();
        if (permitted.contains(name)) {
            return requireNonNull(signals.get(name));
        } else if (signals.containsKey(name) || (permitted.isEmpty() && !caller.hasRole(Role.ADMIN))) {
            throw new NotAllowedException(
                    Text.quote(caller.id()) + " may not send the signal " + Text.quote(name) + ".");
        }
        throw new InvalidInputException(
                definition + " waits for no signal " + Text.quote(name) + "." + Text.didYouMean(name, permitted));
    }
}
