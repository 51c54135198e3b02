package dev.fermata.queue.adapter;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One delivery of a message, before any decoding. Immutable. */
public final class ReceivedMessage {
    private final String messageId;
    private final String body;
    private final String receipt;
    private final Map<String, String> attributes;
    private final @Nullable String group;

    private ReceivedMessage(
            String messageId, String body, String receipt, Map<String, String> attributes, @Nullable String group) {
        this.messageId = requireNonNull(messageId, "messageId");
        this.body = requireNonNull(body, "body");
        this.receipt = requireNonNull(receipt, "receipt");
        this.attributes = Map.copyOf(attributes);
        this.group = group;
    }

    /** A message with no attributes and no order. */
    public static ReceivedMessage of(String messageId, String body, String receipt) {
        return new ReceivedMessage(messageId, body, receipt, Map.of(), null);
    }

    public ReceivedMessage withAttributes(Map<String, String> attributes) {
        return new ReceivedMessage(messageId, body, receipt, attributes, group);
    }

    /** The same message, to be processed after those of its group that were received before it. */
    public ReceivedMessage withGroup(String group) {
        return new ReceivedMessage(messageId, body, receipt, attributes, requireNonNull(group, "group"));
    }

    /** The queue's id, which is the same on each delivery. One batch can hold it twice. */
    public String messageId() {
        return messageId;
    }

    /** The body exactly as the queue gave it: up to 1 MiB, and possibly empty. */
    public String body() {
        return body;
    }

    /** The handle that deletes this delivery. Only the adapter can read it, and it is never stored or logged. */
    public String receipt() {
        return receipt;
    }

    /** The attributes that the sender set. */
    public Map<String, String> attributes() {
        return attributes;
    }

    /** The group within which the queue promises an order; empty if it promises none. */
    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    @Override
    public String toString() {
        return "message " + messageId;
    }
}
