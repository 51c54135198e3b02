package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.NotFoundException;
import dev.fermata.internal.store.MessageStore;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.MessageChange;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.Messages;
import dev.fermata.queue.SourceActivity;
import dev.fermata.queue.TrackedMessage;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;

/** One scope's tracked messages. */
record MessagesApi(Scope scope) implements Messages {

    @Override
    public Optional<TrackedMessage> find(UUID id) {
        return store().find(scope.tenant(), requireNonNull(id, "id"));
    }

    @Override
    public TrackedMessage get(UUID id) {
        return find(id).orElseThrow(() -> new NotFoundException(text("notFound.message", id)));
    }

    @Override
    public Page<TrackedMessage> list(MessageQuery query, PageRequest page) {
        return store().list(scope.tenant(), query, page);
    }

    @Override
    public MessageChange replay(UUID id) {
        return change("replay a message", id, store()::replay);
    }

    @Override
    public MessageChange discard(UUID id) {
        return change("discard a message", id, store()::discard);
    }

    @Override
    public List<SourceActivity> activity() {
        return scope.parts().queues().activity(scope.tenant());
    }

    private MessageChange change(String action, UUID id, BiFunction<String, UUID, Optional<MessageChange>> operation) {
        scope.requireNotJoined(action);
        MessageChange change = operation
                .apply(scope.tenant(), requireNonNull(id, "id"))
                .orElseThrow(() -> new NotFoundException(text("notFound.message", id)));
        scope.parts().queues().messagesAreDue();
        return change;
    }

    private MessageStore store() {
        return scope.parts().storage().messages();
    }
}
