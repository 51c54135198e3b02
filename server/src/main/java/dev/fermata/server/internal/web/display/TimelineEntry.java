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
import dev.fermata.suspension.Verdict;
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

    /** Null if the headline is the entry {@code timeline.type.TYPE}. A test fails for a type that has neither. */
    private static @Nullable Localizable sentence(String actor, EventData data) {
        return switch (data.type()) {
            case Event.SUSPENSION_CREATED -> created((SuspensionCreated) data);
            case Event.SUSPENSION_DECIDED -> decided(actor, (SuspensionDecided) data);
            case Event.SUSPENSION_RELEASED ->
                text(
                        actor.isEmpty() ? "timeline.claimLapsed" : "timeline.released",
                        ((SuspensionReleased) data).claimedBy(),
                        actor);
            case Event.SUSPENSION_DELEGATED -> {
                String delegate = ((SuspensionDelegated) data).to();
                yield text(
                        actor.equals(delegate) ? "timeline.delegationTakenBack" : "timeline.delegated",
                        actor,
                        delegate);
            }
            case Event.SUSPENSION_REASSIGNED -> {
                SuspensionReassigned voters = (SuspensionReassigned) data;
                yield text("timeline.voters." + EnumNames.of(voters.change()), actor, Labels.people(voters.people()));
            }
            case Event.SUSPENSION_EXPIRED ->
                text("timeline.expired." + EnumNames.of(((SuspensionExpired) data).timeoutBehavior()));
            case Event.LEVEL_SKIPPED -> text("timeline.levelSkipped", Labels.people(((LevelSkipped) data).ask()));
            case Event.APPROVAL_VOIDED -> text("timeline.voided." + EnumNames.of(((ApprovalVoided) data).cause()));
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

    private static Localizable created(SuspensionCreated created) {
        return created.ask() == null
                ? text("timeline.awaitsSignal", created.signal())
                : text(created.level() == 0 ? "timeline.asked" : "timeline.escalated", Labels.people(created.ask()));
    }

    private static Localizable decided(String actor, SuspensionDecided decided) {
        Verdict verdict = decided.verdict();
        Localizable decision;
        if (decided.onBehalfOf() != null) {
            decision = text("timeline.decidedFor." + EnumNames.of(verdict), actor, decided.onBehalfOf());
        } else if (decided.cause() == Cause.OVERRIDE) {
            decision = text("timeline.overridden." + EnumNames.of(verdict), actor);
        } else {
            decision = text("timeline.decided." + EnumNames.of(verdict), actor);
        }
        return decided.edited() ? text("timeline.withChanges", decision) : decision;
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
