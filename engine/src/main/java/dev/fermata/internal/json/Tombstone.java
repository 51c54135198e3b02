package dev.fermata.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;

/** The state of an erased execution. It saves a column that all other executions would leave empty. */
public final class Tombstone {
    private static final String FIELD = "$erased";
    private static final String START = "{\"" + FIELD + "\":";

    private record Erased(Instant at, String by) {}

    private Tombstone() {}

    public static String of(Instant at, String by) {
        return JsonBinding.write(Map.of(FIELD, new Erased(at, by)));
    }

    /** Empty for any other state. */
    public static Optional<Instant> timeIn(String state) {
        if (!state.startsWith(START)) {
            return Optional.empty();
        }
        try {
            JsonNode at = JsonBinding.read(state, JsonNode.class).path(FIELD).path("at");
            return Optional.of(Instant.parse(at.asText()));
        } catch (DateTimeParseException lookalike) {
            return Optional.empty();
        }
    }
}
