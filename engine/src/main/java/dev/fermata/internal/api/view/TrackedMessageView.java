package dev.fermata.internal.api.view;

import dev.fermata.internal.text.EnumNames;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.TrackedMessage;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The one implementation of {@link TrackedMessage}. */
public record TrackedMessageView(
        UUID id,
        String source,
        String messageId,
        Optional<String> group,
        String body,
        Map<String, String> attributes,
        MessageStatus status,
        int attempts,
        Optional<String> error,
        Optional<UUID> heldBy,
        Optional<UUID> executionId,
        Instant receivedAt,
        Optional<Instant> endedAt)
        implements TrackedMessage {
    /** Leaves out the body, which is not for logs. */
    @Override
    public String toString() {
        return "message " + id + " from " + source + " (" + EnumNames.of(status) + ")";
    }
}
