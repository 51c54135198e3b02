package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.text.Checks;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.SignalNode;
import dev.fermata.signal.Signal;
import dev.fermata.suspension.Expiry;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.SignalSpec;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a node that waits for a signal. */
final class SignalBuilder<S, T> implements SignalSpec<S, T>, SignalSpec.Limited<S>, SignalSpec.Complete {
    private final FlowCompiler<S> compiler;
    private final String name;
    private final Signal<T> signal;
    private BiFunction<S, T, S> record = (state, payload) -> state;
    private @Nullable Function<S, Expiry> expiry;
    private @Nullable Supplier<Exit> timedOut;

    SignalBuilder(FlowCompiler<S> compiler, String name, Signal<T> signal) {
        this.compiler = compiler;
        this.name = name;
        this.signal = requireNonNull(signal, "signal");
    }

    Node<S> node(Exit next) {
        return new SignalNode<>(
                name, signal, requireNonNull(expiry, "within"), record, next, timedOut == null ? null : timedOut.get());
    }

    @Override
    public SignalSpec<S, T> record(BiFunction<S, T, S> function) {
        record = requireNonNull(function, "record");
        return this;
    }

    @Override
    public Limited<S> within(Duration timeout) {
        compiler.problems().check(name, () -> Checks.duration("The timeout", timeout));
        return within(state -> Expiry.after(timeout));
    }

    @Override
    public Limited<S> within(Function<S, Expiry> computed) {
        expiry = computed;
        return this;
    }

    @Override
    public Complete onTimeoutFail() {
        return this;
    }

    @Override
    public Complete onTimeout(Route<S> path) {
        timedOut = compiler.route(name, path);
        return this;
    }
}
