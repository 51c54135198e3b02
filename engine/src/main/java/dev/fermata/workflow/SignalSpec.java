package dev.fermata.workflow;

import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Describes a wait for a signal: how long it lasts, and what happens if none arrives. Both are required. */
public interface SignalSpec<S, T> {
    /** Puts the signal's payload into the state. */
    SignalSpec<S, T> record(BiFunction<S, T, S> record);

    /** Waits at most this long, counted from when the wait begins. */
    Limited<S> within(Duration timeout);

    /** Waits until an expiry that is made from the state. */
    Limited<S> within(Function<S, Expiry> expiry);

    /** The stage that says what happens if no signal arrives. */
    interface Limited<S> {
        /** A timeout fails the execution. */
        Complete onTimeoutFail();

        /** A timeout takes this path. */
        Complete onTimeout(Route<S> path);
    }

    /** Proves to the compiler that a wait is fully described. */
    interface Complete {}
}
