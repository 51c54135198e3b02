package dev.fermata.queue;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A message that was taken from a queue, as it was when it was read. Immutable. */
public interface TrackedMessage {
    UUID id();

    /** The {@linkplain Binding#withName name} of the queue that it came from. */
    String source();

    /** The queue's own id for it. */
    String messageId();

    /** The group within which the queue keeps an order. */
    Optional<String> group();

    /** The body exactly as it was received, with its encoding and its envelope. */
    String body();

    /** The attributes that the sender set. */
    Map<String, String> attributes();

    MessageStatus status();

    /** How often it has been tried since it was received or last replayed. */
    int attempts();

    /** Why it is parked or was discarded, or why its last attempt failed. */
    Optional<String> error();

    /** The parked message that holds this one back. */
    Optional<UUID> heldBy();

    /** The execution that it started or reached; the first, if there were several. */
    Optional<UUID> executionId();

    Instant receivedAt();

    Optional<Instant> endedAt();
}
