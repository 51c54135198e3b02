package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.json.JsonBinding;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A message's attributes as they are stored: JSON, whose escapes let a text column hold any character. */
public final class MessageAttributes {
    private static final String NONE = "{}";

    private static final class Sorted extends TreeMap<String, String> {
        private static final long serialVersionUID = 1L;
    }

    private MessageAttributes() {}

    static String write(Map<String, String> attributes) {
        return attributes.isEmpty() ? NONE : JsonBinding.write(attributes);
    }

    public static Map<String, String> read(String json) {
        return json.equals(NONE) ? Map.of() : Collections.unmodifiableMap(JsonBinding.read(json, Sorted.class));
    }
}
