package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.store.TrackingStore;
import dev.fermata.queue.Message;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * The one implementation of {@link Message}.
 *
 * @param index the payload's position in its envelope
 */
record PayloadView(TrackingStore.Claimed tracked, int index, String payload, Map<String, String> attributes)
        implements Message {
    @Override
    public String text() {
        return payload.startsWith("\uFEFF") ? payload.substring(1) : payload;
    }

    @Override
    public String idempotencyKey() {
        return tracked.id() + ":" + index;
    }

    @Override
    public int attempt() {
        return tracked.attempt();
    }

    @Override
    public String tenant() {
        return tracked.source().tenant();
    }

    @Override
    public String messageId() {
        return tracked.messageId();
    }

    @Override
    public Optional<String> group() {
        return Optional.ofNullable(tracked.group());
    }

    @Override
    public Instant receivedAt() {
        return tracked.receivedAt();
    }

    @Override
    public String toString() {
        return "message " + idempotencyKey();
    }
}
