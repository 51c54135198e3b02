package dev.fermata.internal.execution.transition;

import dev.fermata.queue.adapter.OutgoingMessage;
import org.jspecify.annotations.Nullable;

/** A message on its way to a queue. It is stored with its event in the outbox, but not in the history. */
public record OutboundMessage(
        String destination,
        String body,
        @Nullable String group,
        @Nullable String deduplicationId) {
    public static OutboundMessage of(String destination, OutgoingMessage message) {
        return new OutboundMessage(
                destination,
                message.body(),
                message.group().orElse(null),
                message.deduplicationId().orElse(null));
    }

    /** The outbox's name for a destination's messages. No name that a user can give has a slash. */
    public static String subscriptionOf(String destination) {
        return "send/" + destination;
    }
}
