package dev.fermata.server.internal.web.display;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.event.Event;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.shown.Phrases;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An event as an entry of a timeline.
 *
 * @param quote what a person wrote, or an error's message; may be empty
 * @param details the fields that the headline does not tell
 */
public record TimelineEntry(String headline, Tone tone, Instant at, String node, String quote, JsonNode details) {
    public static TimelineEntry of(Event event) {
        JsonNode data = event.data().as(JsonNode.class);
        String quote = Stream.of("/comment", "/reason", "/error/message")
                .map(data::at)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElse("");
        Optional<String> sentence = sentence(event, data);
        ObjectNode details = data.deepCopy();
        if (sentence.isPresent()) {
            details.retain("until", "voided", "unsent");
            if (data.has("expiresAt") && !event.type().equals(Event.SUSPENSION_EXPIRED)) {
                details.set("deadline", data.get("expiresAt"));
            }
        } else {
            details.remove(List.of("comment", "reason", "error", "version"));
            if (details.remove("progress") instanceof ObjectNode counts) {
                details.setAll(counts.removeIf(count -> count.asInt() == 0));
            }
        }
        String headline = sentence.orElseGet(() -> Format.label(event.type())
                + event.actor().map(actor -> " by " + actor).orElse(""));
        return new TimelineEntry(
                headline, tone(event.type(), data), event.at(), event.node().orElse(""), quote, details);
    }

    private static Optional<String> sentence(Event event, JsonNode data) {
        String actor = event.actor().orElse("");
        return Optional.ofNullable(
                switch (event.type()) {
                    case Event.SUSPENSION_CREATED ->
                        data.hasNonNull("ask")
                                ? (data.path("level").asInt() == 0 ? "Asked " : "Escalated to ")
                                        + people(data.get("ask"))
                                : "Began to wait for the signal "
                                        + data.path("signal").asText();
                    case Event.SUSPENSION_DECIDED ->
                        actor + " " + data.path("verdict").asText()
                                + (data.hasNonNull("onBehalfOf")
                                        ? " for " + data.get("onBehalfOf").asText()
                                        : "")
                                + (data.path("cause").asText().equals("override") ? " as an admin" : "")
                                + (data.path("edited").asBoolean() ? ", with changes" : "");
                    case Event.SUSPENSION_REMINDED -> "A reminder fell due";
                    case Event.SUSPENSION_CLAIMED -> actor + " claimed it";
                    case Event.SUSPENSION_RELEASED ->
                        "The claim of " + data.path("claimedBy").asText()
                                + (actor.isEmpty() ? " lapsed" : " was released by " + actor);
                    case Event.SUSPENSION_DELEGATED ->
                        actor.equals(data.path("to").asText())
                                ? actor + " took the delegation back"
                                : actor + " delegated to " + data.path("to").asText();
                    case Event.SUSPENSION_REASSIGNED ->
                        actor
                                + switch (data.path("change").asText()) {
                                    case "add" -> " added ";
                                    case "remove" -> " removed ";
                                    default -> " reassigned it to ";
                                }
                                + people(data.path("people"));
                    case Event.SUSPENSION_RESCHEDULED -> actor + " moved the deadline";
                    case Event.SUSPENSION_EXTENDED ->
                        "The deadline was extended by the time in which nobody could vote";
                    case Event.SUSPENSION_REFRESHED -> "A new version of the workflow changed the request";
                    case Event.LEVEL_SKIPPED ->
                        "Passed over " + people(data.get("ask")) + ", where too few may decide it";
                    case Event.APPROVAL_VOIDED ->
                        "What was approved has been changed by "
                                + (data.path("cause").asText().equals("move")
                                        ? "a new version of the workflow"
                                        : "a later stage")
                                + ", and needs confirming";
                    case Event.SUSPENSION_COMMENTED -> actor + " commented";
                    case Event.SUSPENSION_RESUBMITTED -> actor + " resubmitted it";
                    case Event.SUSPENSION_EXPIRED ->
                        "The deadline passed"
                                + EnumNames.find(
                                                TimeoutBehavior.class,
                                                data.path("timeoutBehavior").asText())
                                        .map(Phrases::afterTimeout)
                                        .orElse("");
                    case Event.EXECUTION_ERASED -> actor + " erased the personal data";
                    case Event.SUSPENSION_CANCELLED -> "The request was cancelled";
                    default -> null;
                });
    }

    private static String people(JsonNode assignees) {
        return Labels.people(Json.of(assignees).as(Assignees.class)).toString();
    }

    private static Tone tone(String type, JsonNode data) {
        return switch (data.path("verdict").asText(type.substring(type.indexOf('.') + 1))) {
            case "approved", "completed" -> Tone.GOOD;
            case "rejected", "failed", "stalled" -> Tone.BAD;
            case "returned", "expired", "unwinding", "voided", "refreshed" -> Tone.WARN;
            case "created", "started" -> Tone.BUSY;
            default -> Tone.PLAIN;
        };
    }
}
