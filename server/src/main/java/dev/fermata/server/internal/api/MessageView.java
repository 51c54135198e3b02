package dev.fermata.server.internal.api;

import dev.fermata.internal.text.EnumNames;
import dev.fermata.queue.TrackedMessage;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record MessageView(
        UUID id,
        String source,
        String messageId,
        @Nullable String group,
        String status,
        int attempts,
        @Nullable String error,
        @Nullable UUID heldBy,
        @Nullable UUID executionId,
        Instant receivedAt,
        @Nullable Instant endedAt,
        Map<String, String> attributes,
        String body) {
    static MessageView of(TrackedMessage message) {
        return new MessageView(
                message.id(),
                message.source(),
                message.messageId(),
                message.group().orElse(null),
                EnumNames.of(message.status()),
                message.attempts(),
                message.error().orElse(null),
                message.heldBy().orElse(null),
                message.executionId().orElse(null),
                message.receivedAt(),
                message.endedAt().orElse(null),
                message.attributes(),
                message.body());
    }
}
