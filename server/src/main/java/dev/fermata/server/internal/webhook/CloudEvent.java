package dev.fermata.server.internal.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.net.UrlEscapers;
import dev.fermata.event.Event;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** An event in the JSON format of CloudEvents 1.0. */
record CloudEvent(
        String specversion,
        String id,
        String source,
        String type,
        UUID subject,
        Instant time,
        String datacontenttype,
        Facts data) {
    /** Not extension attributes, in which the specification forbids characters that a key may have. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    record Facts(
            String tenant,
            String workflow,
            int version,
            UUID executionId,
            int seq,
            Optional<String> key,
            Optional<String> node,
            Optional<String> actor,
            Optional<UUID> suspensionId,
            Json details) {}

    static CloudEvent of(Event event) {
        return new CloudEvent(
                "1.0",
                event.id(),
                "/fermata/" + UrlEscapers.urlPathSegmentEscaper().escape(event.tenant()),
                "dev.fermata." + event.type(),
                event.executionId(),
                event.at(),
                "application/json",
                new Facts(
                        event.tenant(),
                        event.workflow(),
                        event.version(),
                        event.executionId(),
                        event.seq(),
                        event.key(),
                        event.node(),
                        event.actor(),
                        event.suspensionId(),
                        event.data()));
    }
}
