package dev.fermata.internal.execution.worker;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.background.LargeValueLimiter;
import dev.fermata.internal.background.OutOfMemory;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A state as JSON. A worker holds it in no other form, so a step sees the same state whether or not the execution was
 * resumed.
 */
record StoredState<S>(Definition<S> definition, StoredValue<S> value) {
    /** Limits concurrent writes of small states, since the size of the result is unknown until it is written. */
    private static final Semaphore WRITERS =
            new Semaphore((int) Math.max(1, Limits.LARGE_BYTES_BUDGET / Limits.JSON_BYTES));

    StoredState(Definition<S> definition, String json) {
        this(definition, new StoredValue<>(json, definition.stateType()));
    }

    String json() {
        return value.json();
    }

    S read() {
        try {
            return OutOfMemory.retrying(() -> LargeValueLimiter.convert(json().length(), value::read));
        } catch (InvalidInputException e) {
            throw new InvalidStateException("The stored state cannot be read as "
                    + definition.stateType().getSimpleName() + ". " + e.getMessage());
        }
    }

    /** Serializes the state that a node's code returned. */
    StoredState<S> replacedBy(@Nullable S replacement, String node) {
        if (replacement == null) {
            throw new InvalidStateException("The code of node " + Text.quote(node) + " returned null for the state.");
        }
        try {
            return new StoredState<>(definition, OutOfMemory.retrying(() -> write(replacement)));
        } catch (InvalidInputException e) {
            throw new InvalidStateException(
                    "The result of node " + Text.quote(node) + " cannot be stored. " + e.getMessage());
        }
    }

    private StoredValue<S> write(S replacement) {
        Supplier<StoredValue<S>> writing =
                () -> value.replacedBy(text("json.subject.state"), replacement, definition.stateType());
        if (json().length() > Limits.SMALL_BYTES) {
            return LargeValueLimiter.convert(json().length(), writing);
        }
        WRITERS.acquireUninterruptibly();
        try {
            return writing.get();
        } finally {
            WRITERS.release();
        }
    }
}
