package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.UserJson;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import java.util.List;
import java.util.function.Function;

/** Puts a message for a queue into the outbox, and continues without waiting. */
public record SendNode<S>(String name, QueueDestination destination, Function<S, ?> content, Exit next)
        implements Node<S> {
    /** Checks the message against the queue now, so that one which can never be sent stalls the execution. */
    public OutgoingMessage message(S state) {
        Object value = content.apply(state);
        if (value == null) {
            throw new InvalidInputException(text("definition.nullMessage", Text.quote(name)));
        }
        OutgoingMessage message =
                value instanceof OutgoingMessage own ? own : OutgoingMessage.of(UserJson.message(value));
        try {
            destination.check(message);
        } catch (MessageRefusedException e) {
            throw new InvalidInputException(text("definition.messageRefused", Text.quote(name), e.getMessage()));
        }
        return message;
    }

    @Override
    public NodeKind kind() {
        return NodeKind.SEND;
    }

    @Override
    public Exits exits() {
        return Exits.next(next);
    }

    @Override
    public Dependencies dependencies() {
        return new Dependencies(List.of(), List.of(), List.of(destination));
    }
}
