package dev.fermata.internal.workflow.definition;

import dev.fermata.internal.json.StoredValue;
import dev.fermata.signal.Signal;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Suspends the execution until a signal arrives. Without a timed-out path, a timeout fails the execution. */
public record SignalNode<S, T>(
        String name,
        Signal<T> signal,
        Function<S, Expiry> expiry,
        BiFunction<S, T, S> record,
        Exit next,
        @Nullable Exit timedOut)
        implements Node<S> {

    public SuspensionDefinition.Policy policy() {
        return new SuspensionDefinition.Policy(
                List.of(),
                timedOut == null ? TimeoutBehavior.FAIL : TimeoutBehavior.BRANCH,
                new SuspensionDefinition.Paths(next, next, timedOut, null, true));
    }

    public S recordPayload(S state, String json) {
        return record.apply(state, new StoredValue<>(json, signal.type()).read());
    }

    @Override
    public NodeKind kind() {
        return NodeKind.SIGNAL;
    }

    @Override
    public Exits exits() {
        return Exits.next(next).orElse("timedOut", timedOut);
    }

    @Override
    public Dependencies dependencies() {
        return new Dependencies(List.of(signal), List.of(), List.of());
    }
}
