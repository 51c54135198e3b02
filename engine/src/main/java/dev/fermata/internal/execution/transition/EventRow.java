package dev.fermata.internal.execution.transition;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stored entry of an execution's history.
 *
 * @param message the message that goes into the outbox with a new event; null in every event that is read back
 */
public record EventRow(
        int seq,
        String type,
        Instant at,
        @Nullable String node,
        @Nullable String actor,
        @Nullable UUID suspensionId,
        String data,
        @Nullable OutboundMessage message) {
    public EventRow(
            int seq,
            String type,
            Instant at,
            @Nullable String node,
            @Nullable String actor,
            @Nullable UUID suspensionId,
            String data) {
        this(seq, type, at, node, actor, suspensionId, data, null);
    }
}
