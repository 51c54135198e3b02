package dev.fermata.server.internal.web.shown;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Short texts about people, payloads and lengths of time. */
public final class Phrases {
    private static final int GLIMPSE_FIELDS = 3;
    private static final int GLIMPSE_CHARACTERS = 60;
    private static final int MOST_COLUMNS = 6;

    private Phrases() {}

    public static String people(Assignees people) {
        return Stream.concat(people.users().stream(), people.groups().stream().map(group -> "the group " + group))
                .collect(joining(", "));
    }

    /** Completes "If nobody decides, …". */
    public static String onTimeout(TimeoutBehavior behavior) {
        return switch (behavior) {
            case ESCALATE -> "it goes to the next level";
            case AUTO_APPROVE -> "it is approved automatically";
            case AUTO_REJECT -> "it is rejected automatically";
            case FAIL -> "it expires";
            case BRANCH -> "it expires, and the process goes on without it";
        };
    }

    /** Ends a sentence which says that the deadline has passed. */
    public static String afterTimeout(TimeoutBehavior behavior) {
        return switch (behavior) {
            case ESCALATE -> ", so it went to the next level";
            case AUTO_APPROVE -> ", so it was approved automatically";
            case AUTO_REJECT -> ", so it was rejected automatically";
            case FAIL, BRANCH -> "";
        };
    }

    /** "mia approved for bob". */
    public static String decision(Decision decision) {
        String verdict = EnumNames.of(decision.verdict());
        return decision.actor()
                .map(actor -> actor + " " + verdict
                        + decision.onBehalfOf().map(voter -> " for " + voter).orElse("")
                        + (decision.cause() == Cause.OVERRIDE ? " as an admin" : "")
                        + (decision.cause() == Cause.VOTERS_CHANGED ? " through a change of voters" : ""))
                .orElse("Automatically " + verdict + " at the deadline");
    }

    /** The first few plain fields of a payload, for a list. */
    public static String glimpse(Json payload) {
        return payload.as(JsonNode.class)
                .propertyStream()
                .filter(field ->
                        field.getValue().isTextual() || field.getValue().isNumber())
                .limit(GLIMPSE_FIELDS)
                .map(field -> Text.fit(
                        Format.label(field.getKey()) + ": " + field.getValue().asText(), GLIMPSE_CHARACTERS))
                .collect(joining(" · "));
    }

    /** The time in a payload's text, if that is all it holds. */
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

    /** The columns of a list that reads best as a table: a few plain fields, the same in each item. Otherwise none. */
    public static List<String> columns(JsonNode list) {
        List<String> names = ImmutableList.copyOf(list.path(0).fieldNames());
        boolean isTable = names.size() <= MOST_COLUMNS
                && list.valueStream()
                        .allMatch(item -> item.size() == names.size()
                                && names.stream()
                                        .allMatch(name -> item.path(name).isValueNode()));
        return isTable ? names : List.of();
    }

    /** In the largest unit that fits exactly. */
    public static String duration(Duration length) {
        for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)) {
            long count = length.dividedBy(unit.getDuration());
            if (unit.getDuration().multipliedBy(count).equals(length)) {
                return Format.count(count, unit.name().toLowerCase(Locale.ROOT).replaceAll("s$", ""));
            }
        }
        return Format.count(length.toMillis(), "millisecond");
    }
}
