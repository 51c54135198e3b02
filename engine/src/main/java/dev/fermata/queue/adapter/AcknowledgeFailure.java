package dev.fermata.queue.adapter;

import static java.util.Objects.requireNonNull;

/** A message that could not be deleted from its queue. Immutable. */
public final class AcknowledgeFailure {
    private final ReceivedMessage message;
    private final String reason;

    private AcknowledgeFailure(ReceivedMessage message, String reason) {
        this.message = requireNonNull(message, "message");
        this.reason = requireNonNull(reason, "reason");
    }

    public static AcknowledgeFailure of(ReceivedMessage message, String reason) {
        return new AcknowledgeFailure(message, reason);
    }

    public ReceivedMessage message() {
        return message;
    }

    /** What the queue answered, such as {@code PopReceiptMismatch}. Safe to log. */
    public String reason() {
        return reason;
    }

    @Override
    public String toString() {
        return message + ": " + reason;
    }
}
