package dev.fermata.server.internal.webhook;

import com.google.common.net.UrlEscapers;
import dev.fermata.event.Event;
import dev.fermata.internal.addon.shared.EventJson;
import java.time.Instant;
import java.util.UUID;

/**
 * An event in the JSON format of CloudEvents 1.0. The event's fields go into {@code data}, because extension attributes
 * may not have some characters that a key may have.
 */
record CloudEvent(
        String specversion,
        String id,
        String source,
        String type,
        UUID subject,
        Instant time,
        String datacontenttype,
        EventJson data) {
    static CloudEvent of(Event event) {
        return new CloudEvent(
                "1.0",
                event.id(),
                "/fermata/" + UrlEscapers.urlPathSegmentEscaper().escape(event.tenant()),
                "dev.fermata." + event.type(),
                event.executionId(),
                event.at(),
                "application/json",
                EventJson.of(event));
    }
}
