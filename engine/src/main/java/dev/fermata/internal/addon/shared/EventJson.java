package dev.fermata.internal.addon.shared;

import dev.fermata.event.Event;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** An event as it leaves Fermata, for a queue or a webhook. */
public record EventJson(
        String id,
        int seq,
        String type,
        Instant at,
        String tenant,
        UUID executionId,
        String workflow,
        int version,
        Optional<String> key,
        Optional<String> node,
        Optional<String> actor,
        Optional<UUID> suspensionId,
        Json data) {
    public static EventJson of(Event event) {
        return new EventJson(
                event.id(),
                event.seq(),
                event.type(),
                event.at(),
                event.tenant(),
                event.executionId(),
                event.workflow(),
                event.version(),
                event.key(),
                event.node(),
                event.actor(),
                event.suspensionId(),
                event.data());
    }
}
