package dev.fermata.internal.transition;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Words;
import org.jspecify.annotations.Nullable;

/** The JSON object that an event carries. Null values are left out. */
public final class Details {
    private final ObjectNode fields = JsonNodeFactory.instance.objectNode();

    private Details() {}

    public static Details none() {
        return new Details();
    }

    public static Details of(String name, @Nullable Object value) {
        return new Details().and(name, value);
    }

    public Details and(String name, @Nullable Object value) {
        if (value != null) {
            fields.putPOJO(name, value instanceof Enum<?> constant ? Words.of(constant) : value);
        }
        return this;
    }

    public String json() {
        return fields.isEmpty() ? "{}" : JsonBinding.write(fields);
    }
}
