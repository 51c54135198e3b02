package dev.fermata.sqs;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.FermataException;
import dev.fermata.json.Json;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes payloads out of their envelopes. The innermost id identifies a payload, because each service on the way can
 * repeat it under a new id of its own.
 */
final class Envelopes {
    /** The type names that the extended clients of SQS and SNS write, in every language. */
    private static final Set<String> POINTER_TYPES = Set.of(
            "software.amazon.payloadoffloading.PayloadS3Pointer", "com.amazon.sqs.javamessaging.MessageS3Pointer");

    private static final Decoded POINTER_REFUSED = Decoded.refused("The message is an extended client's pointer to a"
            + " body in S3, which Fermata does not fetch. Have the sender put the body into the message, up to 1 MiB."
            + " Or add the envelope S3_POINTER, fetch the object in your own code, and replay the message.");

    private Envelopes() {}

    static Decoded unwrap(String rawBody, List<Envelope> outermostFirst) {
        if (outermostFirst.contains(Envelope.S3) && isS3TestEvent(rawBody)) {
            return Decoded.ignored();
        }
        List<Payload> payloads = List.of(Payload.of(rawBody));
        for (Envelope envelope : outermostFirst) {
            List<Payload> contents = new ArrayList<>();
            for (Payload outer : payloads) {
                Optional<List<Payload>> opened = open(envelope, outer);
                if (opened.isEmpty() && pointerIn(outer).isPresent()) {
                    return POINTER_REFUSED;
                } else if (opened.isEmpty()) {
                    return Decoded.refused("Expected " + describe(envelope) + ", because the source's envelopes are "
                            + outermostFirst + ". Change that setting and replay the message, or discard it.");
                }
                contents.addAll(opened.get());
            }
            payloads = contents;
        }
        return payloads.stream().anyMatch(payload -> pointerIn(payload).isPresent())
                ? POINTER_REFUSED
                : Decoded.of(payloads);
    }

    private static Optional<List<Payload>> open(Envelope envelope, Payload outer) {
        return switch (envelope) {
            case SNS -> read(outer.text(), Notification.class).flatMap(Notification::contents);
            case EVENT_BRIDGE -> read(outer.text(), BusEvent.class).flatMap(BusEvent::contents);
            case S3 -> read(outer.text(), BucketEvent.class).flatMap(event -> event.contents(outer));
            case S3_POINTER -> Optional.of(List.of(pointerIn(outer).orElse(outer)));
        };
    }

    private static String describe(Envelope envelope) {
        return switch (envelope) {
            case SNS -> "an SNS notification (JSON with Type \"Notification\", MessageId and Message)";
            case EVENT_BRIDGE -> "an EventBridge event (JSON with id, detail-type and detail)";
            case S3 -> "an S3 event (JSON with Records, each with s3)";
            case S3_POINTER -> "an extended client's pointer";
        };
    }

    /** The bucket and the key, if the payload is {@code [TYPE, {"s3BucketName": ..., "s3Key": ...}]}. */
    private static Optional<Payload> pointerIn(Payload outer) {
        if (!outer.text().contains("S3Pointer")) {
            return Optional.empty();
        }
        return read(outer.text(), JsonNode.class)
                .filter(array -> POINTER_TYPES.contains(array.path(0).asText())
                        && array.path(1).isObject())
                .map(array -> array.path(1).toString())
                .map(location -> outer.deduplicationId()
                        .map(id -> Payload.of(location, id))
                        .orElseGet(() -> Payload.of(location)));
    }

    /**
     * Recognises S3's test event, bare or inside SNS, whatever envelopes are set. It asks for nothing, so it is not
     * parked.
     */
    private static boolean isS3TestEvent(String rawBody) {
        String body =
                read(rawBody, Notification.class).map(Notification::message).orElse(rawBody);
        return read(body, BucketEvent.class)
                .filter(event -> "s3:TestEvent".equals(event.event()))
                .isPresent();
    }

    private static <T> Optional<T> read(String text, Class<T> shape) {
        try {
            return Optional.of(Json.parse(text).as(shape));
        } catch (FermataException anotherShape) {
            return Optional.empty();
        }
    }

    private static Payload payloadWithId(String body, String id) {
        return Payload.of(body, SqsIds.fit(id));
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record Notification(
            @JsonProperty("Type") @Nullable String type,
            @JsonProperty("MessageId") @Nullable String id,
            @JsonProperty("Message") @Nullable String message) {

        Optional<List<Payload>> contents() {
            if (!"Notification".equals(type) || id == null || id.isBlank() || message == null) {
                return Optional.empty();
            }
            return Optional.of(List.of(payloadWithId(message, "sns:" + id)));
        }
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record BusEvent(
            @Nullable String id,
            @JsonProperty("detail-type") @Nullable String type,
            @Nullable Json detail) {

        Optional<List<Payload>> contents() {
            if (id == null || id.isBlank() || type == null || detail == null || detail.equals(Json.NULL)) {
                return Optional.empty();
            }
            return Optional.of(List.of(payloadWithId(detail.toString(), "eventbridge:" + id)));
        }
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record BucketEvent(
            @JsonProperty("Event") @Nullable String event,
            @JsonProperty("Records") @Nullable List<Json> records) {

        Optional<List<Payload>> contents(Payload outer) {
            if (records == null) {
                return Optional.empty();
            }
            List<Payload> payloads = new ArrayList<>();
            for (Json record : records) {
                Optional<JsonNode> fields = read(record.toString(), JsonNode.class)
                        .filter(node -> node.path("s3").isObject());
                if (fields.isEmpty()) {
                    return Optional.empty();
                }
                payloads.add(identity(fields.get())
                        .or(() -> outer.deduplicationId().map(id -> id + ":" + payloads.size()))
                        .map(id -> payloadWithId(record.toString(), id))
                        .orElseGet(() -> Payload.of(record.toString())));
            }
            return Optional.of(payloads);
        }

        /**
         * A record has no id, but its sequencer, where it has one, differs for each write to one key. Other events,
         * such as a restore, repeat that of the last write, and only their time tells two of them apart.
         */
        private static Optional<String> identity(JsonNode record) {
            JsonNode object = record.at("/s3/object");
            if (object.path("sequencer").asText("").isEmpty()) {
                return Optional.empty();
            }
            String name = record.path("eventName").asText();
            boolean isWrite = name.startsWith("ObjectCreated:") || name.startsWith("ObjectRemoved:");
            return Optional.of(String.join(
                    ":",
                    "s3",
                    record.at("/s3/bucket/name").asText(),
                    object.path("key").asText(),
                    object.path("sequencer").asText(),
                    isWrite ? name : name + ":" + record.path("eventTime").asText()));
        }
    }
}
