package dev.fermata.json;

import dev.fermata.internal.json.StoredValue;
import java.util.function.UnaryOperator;

/** What the engine does with a state. */
final class Stored {
    private Stored() {}

    static <T> String write(T state, Class<T> type) {
        return StoredValue.of("The state", state, type).json();
    }

    static <T> T read(String json, Class<T> type) {
        return new StoredValue<>(json(json), type).read();
    }

    static <T> T again(T state, Class<T> type) {
        return new StoredValue<>(write(state, type), type).read();
    }

    /** The state after a step, with single quotes for double ones. */
    static <T> String step(String json, Class<T> type, UnaryOperator<T> step) {
        StoredValue<T> before = new StoredValue<>(json(json), type);
        return before.replacedBy("The state", step.apply(before.read()), type)
                .json()
                .replace('"', '\'');
    }

    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
