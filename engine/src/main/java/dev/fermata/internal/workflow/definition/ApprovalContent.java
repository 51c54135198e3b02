package dev.fermata.internal.workflow.definition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.internal.json.JsonText;
import dev.fermata.json.Json;
import java.util.stream.IntStream;

/** All that the voters of an approval see of the state. The payload is JSON. */
public record ApprovalContent(String title, String payload) {
    /** Whether the other shows all that this does, and at most fills in what is missing or null here. */
    public boolean isKeptIn(ApprovalContent other) {
        return title.equals(other.title)
                && isKeptIn(
                        Json.parse(payload).as(JsonNode.class),
                        Json.parse(other.payload).as(JsonNode.class));
    }

    private static boolean isKeptIn(JsonNode before, JsonNode after) {
        if (before.isObject()) {
            return before.propertyStream().allMatch(field -> isKeptIn(field.getValue(), after.path(field.getKey())));
        } else if (before.isArray()) {
            return IntStream.range(0, before.size()).allMatch(i -> isKeptIn(before.get(i), after.path(i)));
        }
        return before.isNull() || before.equals(after);
    }

    /** The order of fields and the spelling of numbers make no difference. */
    public boolean isSameAs(ApprovalContent other) {
        return title.equals(other.title)
                && (payload.equals(other.payload) || JsonText.digest(payload).equals(JsonText.digest(other.payload)));
    }
}
