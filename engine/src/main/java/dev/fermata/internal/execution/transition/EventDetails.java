package dev.fermata.internal.execution.transition;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import org.jspecify.annotations.Nullable;

/** The JSON object that an event carries. Null values are left out. */
public final class EventDetails {
    private final ObjectNode fields = JsonNodeFactory.instance.objectNode();

    private EventDetails() {}

    public static EventDetails none() {
        return new EventDetails();
    }

    public static EventDetails of(String name, @Nullable Object value) {
        return new EventDetails().and(name, value);
    }

    public EventDetails and(String name, @Nullable Object value) {
        if (value != null) {
            fields.putPOJO(name, value instanceof Enum<?> constant ? EnumNames.of(constant) : value);
        }
        return this;
    }

    public String json() {
        return fields.isEmpty() ? "{}" : JsonBinding.write(fields);
    }
}
