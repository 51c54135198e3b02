package dev.fermata.server.internal.web.display;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fermata.error.Localizable;
import dev.fermata.event.Event;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventData.ApprovalVoided;
import dev.fermata.internal.event.data.EventData.LevelSkipped;
import dev.fermata.internal.event.data.EventData.SuspensionCreated;
import dev.fermata.internal.event.data.EventData.SuspensionDecided;
import dev.fermata.internal.event.data.EventData.SuspensionDelegated;
import dev.fermata.internal.event.data.EventData.SuspensionExpired;
import dev.fermata.internal.event.data.EventData.SuspensionReassigned;
import dev.fermata.internal.event.data.EventData.SuspensionReleased;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.suspension.Cause;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event as an entry of a timeline.
 *
 * @param quote what a person wrote, or an error's message; may be empty
 * @param details the fields that the headline leaves out
 */
public record TimelineEntry(Localizable headline, Tone tone, String quote, List<Detail> details) {
    /** Of an event that has a sentence, only these fields are listed. */
    private static final Set<String> BESIDE_A_SENTENCE = Set.of("until", "voided", "unsent", "expiresAt");

    private static final Set<String> NEVER_LISTED = Set.of("comment", "reason", "error", "version", "progress");

    public record Detail(Localizable label, JsonNode value) {}

    public static TimelineEntry of(Event event) {
        EventData data = EventData.of(event);
        if (data == null) {
            return ofUnknownType(event);
        }
        ObjectNode fields = Json.parse(data.json()).as(ObjectNode.class);
        String quote = quote(fields);
        Localizable sentence = sentence(event.actor().orElse(""), data);
        if (sentence == null) {
            if (fields.get("progress") instanceof ObjectNode counts) {
                fields.setAll(counts.removeIf(count -> count.asInt() == 0));
            }
            fields.remove(NEVER_LISTED);
        } else {
            fields.retain(data instanceof SuspensionExpired ? Set.of() : BESIDE_A_SENTENCE);
        }
        return new TimelineEntry(
                sentence == null ? withActor(text("timeline.type." + event.type()), event) : sentence,
                tone(data),
                quote,
                details(fields, name -> text("timeline.field." + name)));
    }

    /** A later release has written it, so the catalogue has no texts for it. */
    private static TimelineEntry ofUnknownType(Event event) {
        ObjectNode fields = event.data().as(ObjectNode.class);
        String quote = quote(fields);
        Function<String, Localizable> label = name -> Labels.verbatim(Format.label(name));
        return new TimelineEntry(
                withActor(label.apply(event.type()), event),
                Tone.PLAIN,
                quote,
                details(fields.remove(NEVER_LISTED), label));
    }

    /** Null for an event whose headline is just the name of its type. */
    private static @Nullable Localizable sentence(String actor, EventData data) {
        if (data instanceof SuspensionCreated created) {
            if (created.ask() == null) {
                return text("timeline.awaitsSignal", created.signal());
            }
            Localizable people = Labels.people(created.ask());
            return created.level() == 0 ? text("timeline.asked", people) : text("timeline.escalated", people);
        } else if (data instanceof SuspensionDecided decided) {
            return decided.edited() ? text("timeline.withChanges", decision(actor, decided)) : decision(actor, decided);
        } else if (data instanceof SuspensionReleased released) {
            return actor.isEmpty()
                    ? text("timeline.claimLapsed", released.claimedBy())
                    : text("timeline.released", released.claimedBy(), actor);
        } else if (data instanceof SuspensionDelegated delegated) {
            return actor.equals(delegated.to())
                    ? text("timeline.delegationTakenBack", actor)
                    : text("timeline.delegated", actor, delegated.to());
        } else if (data instanceof SuspensionReassigned reassigned) {
            return text(
                    "timeline.voters." + EnumNames.of(reassigned.change()), actor, Labels.people(reassigned.people()));
        } else if (data instanceof SuspensionExpired expired) {
            return text("timeline.expired." + EnumNames.of(expired.timeoutBehavior()));
        } else if (data instanceof LevelSkipped skipped) {
            return text("timeline.levelSkipped", Labels.people(skipped.ask()));
        } else if (data instanceof ApprovalVoided voided) {
            return text("timeline.voided." + EnumNames.of(voided.cause()));
        }
        return switch (data.type()) {
            case Event.SUSPENSION_REMINDED -> text("timeline.reminded");
            case Event.SUSPENSION_CLAIMED -> text("timeline.claimed", actor);
            case Event.SUSPENSION_RESCHEDULED -> text("timeline.rescheduled", actor);
            case Event.SUSPENSION_EXTENDED -> text("timeline.extended");
            case Event.SUSPENSION_REFRESHED -> text("timeline.refreshed");
            case Event.SUSPENSION_COMMENTED -> text("timeline.commented", actor);
            case Event.SUSPENSION_RESUBMITTED -> text("timeline.resubmitted", actor);
            case Event.SUSPENSION_CANCELLED -> text("timeline.cancelled");
            case Event.EXECUTION_ERASED -> text("timeline.erased", actor);
            default -> null;
        };
    }

    private static Localizable decision(String actor, SuspensionDecided decided) {
        if (decided.onBehalfOf() != null) {
            return text("timeline.decidedFor." + EnumNames.of(decided.verdict()), actor, decided.onBehalfOf());
        }
        return text(
                (decided.cause() == Cause.OVERRIDE ? "timeline.overridden." : "timeline.decided.")
                        + EnumNames.of(decided.verdict()),
                actor);
    }

    /** Follows a decision's verdict, or else the last word of the type. */
    private static Tone tone(EventData data) {
        String word = data instanceof SuspensionDecided decided
                ? EnumNames.of(decided.verdict())
                : data.type().substring(data.type().indexOf('.') + 1);
        return switch (word) {
            case "approved", "completed" -> Tone.GOOD;
            case "rejected", "failed", "stalled" -> Tone.BAD;
            case "returned", "expired", "unwinding", "voided", "refreshed" -> Tone.WARN;
            case "created", "started" -> Tone.BUSY;
            default -> Tone.PLAIN;
        };
    }

    private static Localizable withActor(Localizable type, Event event) {
        return event.actor().map(actor -> text("timeline.byActor", type, actor)).orElse(type);
    }

    private static String quote(JsonNode fields) {
        return Stream.of("/comment", "/reason", "/error/message")
                .map(fields::at)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElse("");
    }

    private static List<Detail> details(JsonNode fields, Function<String, Localizable> label) {
        return fields.propertyStream()
                .map(field -> new Detail(label.apply(field.getKey()), field.getValue()))
                .toList();
    }
}
