package dev.fermata.queue;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.text.Checks;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which tracked messages to list. Every condition must hold. Immutable. */
public final class MessageQuery {
    private final @Nullable String source;
    private final @Nullable MessageStatus status;
    private final @Nullable String messageId;

    private MessageQuery(@Nullable String source, @Nullable MessageStatus status, @Nullable String messageId) {
        this.source = source;
        this.status = status;
        this.messageId = messageId;
    }

    public static MessageQuery all() {
        return new MessageQuery(null, null, null);
    }

    /** The messages that need an operator. */
    public static MessageQuery parked() {
        return all().withStatus(MessageStatus.PARKED);
    }

    public MessageQuery withSource(String source) {
        return new MessageQuery(Checks.key("source", source), status, messageId);
    }

    public MessageQuery withStatus(MessageStatus status) {
        return new MessageQuery(source, requireNonNull(status, "status"), messageId);
    }

    /** Only the message to which its queue gave this id. */
    public MessageQuery withMessageId(String messageId) {
        return new MessageQuery(source, status, Checks.key("messageId", messageId));
    }

    public Optional<String> source() {
        return Optional.ofNullable(source);
    }

    public Optional<MessageStatus> status() {
        return Optional.ofNullable(status);
    }

    public Optional<String> messageId() {
        return Optional.ofNullable(messageId);
    }
}
