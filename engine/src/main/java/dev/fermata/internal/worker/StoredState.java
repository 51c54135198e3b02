package dev.fermata.internal.worker;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.text.Text;
import org.jspecify.annotations.Nullable;

/** A state as JSON. A worker holds it in no other form, so a resumed execution sees what an unbroken one sees. */
record StoredState<S>(Definition<S> definition, StoredValue<S> value) {
    StoredState(Definition<S> definition, String json) {
        this(definition, new StoredValue<>(json, definition.stateType()));
    }

    String json() {
        return value.json();
    }

    S read() {
        try {
            return value.read();
        } catch (InvalidInputException e) {
            throw new InvalidStateException("The stored state cannot be read as "
                    + definition.stateType().getSimpleName() + ". " + e.getMessage());
        }
    }

    /** The state that the code of a node made of this one. */
    StoredState<S> replacedBy(@Nullable S replacement, String node) {
        if (replacement == null) {
            throw new InvalidStateException("The code of node " + Text.quote(node) + " returned null for the state.");
        }
        try {
            return new StoredState<>(definition, value.replacedBy("The state", replacement, definition.stateType()));
        } catch (InvalidInputException e) {
            throw new InvalidStateException(
                    "The result of node " + Text.quote(node) + " cannot be stored. " + e.getMessage());
        }
    }
}
