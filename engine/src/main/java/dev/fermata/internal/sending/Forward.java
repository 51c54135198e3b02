package dev.fermata.internal.sending;

import dev.fermata.event.Event;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.json.Json;
import dev.fermata.queue.adapter.QueueDestination;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A subscription whose events go to a queue.
 *
 * @param types the types of event that it wants; empty for all
 */
public record Forward(String name, QueueDestination destination, Set<String> types) {
    private record Body(
            String id,
            int seq,
            String type,
            Instant at,
            String tenant,
            UUID executionId,
            String workflow,
            Optional<String> key,
            Optional<String> node,
            Optional<String> actor,
            Optional<UUID> suspensionId,
            Json data) {}

    static String bodyOf(Event event) {
        return JsonBinding.write(new Body(
                event.id(),
                event.seq(),
                event.type(),
                event.at(),
                event.tenant(),
                event.executionId(),
                event.workflow(),
                event.key(),
                event.node(),
                event.actor(),
                event.suspensionId(),
                event.data()));
    }
}
