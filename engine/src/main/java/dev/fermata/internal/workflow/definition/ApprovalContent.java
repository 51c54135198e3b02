package dev.fermata.internal.workflow.definition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.internal.json.JsonText;
import dev.fermata.json.Json;
import java.util.stream.IntStream;

/** What an approval's voters see of the state. The payload is JSON. */
public record ApprovalContent(String title, String payload) {
    /** Whether the other has every value that this has. It may add fields, or fill in nulls. */
    public boolean isContainedIn(ApprovalContent other) {
        return title.equals(other.title)
                && isContainedIn(
                        Json.parse(payload).as(JsonNode.class),
                        Json.parse(other.payload).as(JsonNode.class));
    }

    private static boolean isContainedIn(JsonNode before, JsonNode after) {
        if (before.isObject()) {
            return before.propertyStream()
                    .allMatch(field -> isContainedIn(field.getValue(), after.path(field.getKey())));
        } else if (before.isArray()) {
            return IntStream.range(0, before.size()).allMatch(i -> isContainedIn(before.get(i), after.path(i)));
        }
        return before.isNull() || before.equals(after);
    }

    /** Ignores the order of fields and the notation of numbers. */
    public boolean isSameAs(ApprovalContent other) {
        return title.equals(other.title)
                && (payload.equals(other.payload) || JsonText.digest(payload).equals(JsonText.digest(other.payload)));
    }
}
