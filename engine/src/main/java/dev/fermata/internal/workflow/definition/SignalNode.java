package dev.fermata.internal.workflow.definition;

import dev.fermata.internal.json.StoredValue;
import dev.fermata.signal.Signal;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Suspends for a signal. Without a timed-out path, silence fails the execution. */
public record SignalNode<S, T>(
        String name,
        Signal<T> signal,
        Function<S, Expiry> expiry,
        BiFunction<S, T, S> record,
        Exit next,
        @Nullable Exit timedOut)
        implements Node<S> {

    public static final String KIND = "signal";

    public SuspensionDefinition.Policy policy() {
        return new SuspensionDefinition.Policy(
                List.of(),
                timedOut == null ? TimeoutBehavior.FAIL : TimeoutBehavior.BRANCH,
                new SuspensionDefinition.Paths(next, next, timedOut, null, true));
    }

    @Override
    public S absorb(S state, String cue) {
        return record.apply(state, new StoredValue<>(cue, signal.type()).read());
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String subject() {
        return signal.name();
    }

    @Override
    public Map<String, Exit> exits() {
        return timedOut == null ? Map.of("next", next) : Map.of("next", next, "timedOut", timedOut);
    }
}
