package dev.fermata.queue.adapter;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message to send. A queue that has no groups or no de-duplication ignores those parts. Immutable. */
public final class OutgoingMessage {
    private final String body;
    private final @Nullable String group;
    private final @Nullable String deduplicationId;

    private OutgoingMessage(String body, @Nullable String group, @Nullable String deduplicationId) {
        this.body = requireNonNull(body, "body");
        this.group = group;
        this.deduplicationId = deduplicationId;
    }

    public static OutgoingMessage of(String body) {
        return new OutgoingMessage(body, null, null);
    }

    /**
     * Keeps the message in order with the others of this group. A standard SQS queue instead gives each group a fair
     * share of its consumers. Any text is allowed: the adapter converts it to what the queue accepts.
     */
    public OutgoingMessage withGroup(String group) {
        return new OutgoingMessage(body, requireNonNull(group, "group"), deduplicationId);
    }

    /** Lets the queue drop a repeated send. Any text is allowed: the adapter converts it to what the queue accepts. */
    public OutgoingMessage withDeduplicationId(String deduplicationId) {
        return new OutgoingMessage(body, group, requireNonNull(deduplicationId, "deduplicationId"));
    }

    /** The text, before the queue's encoding. */
    public String body() {
        return body;
    }

    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    public Optional<String> deduplicationId() {
        return Optional.ofNullable(deduplicationId);
    }
}
