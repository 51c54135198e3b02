package dev.fermata.internal.api;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.SignalResult;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.Node;
import dev.fermata.internal.definition.SignalNode;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.time.Ids;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.view.ExecutionView;
import dev.fermata.internal.write.Result;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Checks signals and turns them into stimuli. */
public final class Signalling {
    record Answer(Status status, Execution execution) implements SignalResult {}

    private Signalling() {}

    /**
     * The stimulus for a request.
     *
     * @param definition gives the execution's workflow, which only a signal from outside is checked against
     */
    public static Stimulus.Signal of(
            String tenant, UUID executionId, SignalRequest request, Supplier<Definition<?>> definition) {
        String payload =
                JsonText.withinLimits("The signal's payload", request.payload().toString());
        Optional<Actor> caller = request.caller();
        if (caller.isPresent()) {
            Signal<?> signal = awaitedBy(definition.get(), request.name());
            if (!signal.admits(caller.get())) {
                throw new NotAllowedException(
                        Text.quote(caller.get().id()) + " may not send the signal " + Text.quote(signal.name()) + ".");
            }
            payload = JsonBinding.write(JsonBinding.readInput(payload, signal.type()));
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

    static SignalResult answer(Result result, SignalRequest request, UUID executionId) {
        SignalResult.Status status = switch (result.reply()) {
            case APPLIED -> SignalResult.Status.ACCEPTED;
            case REPEATED -> request.key().isPresent() ? SignalResult.Status.REPEATED : SignalResult.Status.ACCEPTED;
            case TOO_LATE -> SignalResult.Status.ENDED;
            case FULL -> SignalResult.Status.INBOX_FULL;
            default -> throw new NotFoundException("execution", executionId);
        };
        return new Answer(status, new ExecutionView(result.after().execution()));
    }

    private static Signal<?> awaitedBy(Definition<?> definition, String name) {
        Map<String, Signal<?>> signals = new HashMap<>();
        for (Node<?> node : definition.graph().nodes().values()) {
            if (node instanceof SignalNode<?, ?> wait) {
                signals.putIfAbsent(wait.signal().name(), wait.signal());
            }
        }
        Signal<?> signal = signals.get(name);
        if (signal == null) {
            throw new InvalidInputException(definition + " waits for no signal " + Text.quote(name) + "."
                    + Text.didYouMean(name, signals.keySet()));
        }
        return signal;
    }
}
