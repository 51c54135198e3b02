package dev.fermata.server.internal.web.display;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.page.Format;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/** Chooses how to display JSON that users have supplied. */
public final class Payloads {
    private static final int SUMMARY_FIELDS = 3;
    private static final int SUMMARY_FIELD_CHARACTERS = 60;
    private static final int MAX_COLUMNS = 6;

    private Payloads() {}

    /** A payload's first few texts and numbers, for a row of a list. */
    public static String summary(Json payload) {
        return payload.as(JsonNode.class)
                .propertyStream()
                .filter(field ->
                        field.getValue().isTextual() || field.getValue().isNumber())
                .limit(SUMMARY_FIELDS)
                .map(field -> Text.truncate(
                        Format.label(field.getKey()) + ": " + field.getValue().asText(), SUMMARY_FIELD_CHARACTERS))
                .collect(joining(" · "));
    }

    /** The time, if the value is an ISO date and time with an offset. */
    public static Optional<Instant> time(JsonNode value) {
        String text = value.asText();
        try {
            return text.indexOf('T') == "yyyy-mm-dd".length()
                    ? Optional.of(OffsetDateTime.parse(text).toInstant())
                    : Optional.empty();
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** The columns of an array that suits a table, because each item has the same few scalar fields. Otherwise none. */
    public static List<String> columns(JsonNode list) {
        List<String> names = ImmutableList.copyOf(list.path(0).fieldNames());
        boolean isTable = names.size() <= MAX_COLUMNS
                && list.valueStream()
                        .allMatch(item -> item.size() == names.size()
                                && names.stream()
                                        .allMatch(name -> item.path(name).isValueNode()));
        return isTable ? names : List.of();
    }
}
