package dev.fermata.internal.store;

import dev.fermata.page.PageRequest;
import dev.fermata.queue.MessageChange;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.TrackedMessage;
import java.util.Optional;
import java.util.UUID;

/** Reads tracked messages for operators, and replays or discards the parked ones. */
public interface MessageStore {
    Optional<TrackedMessage> find(String tenant, UUID id);

    ResultPage<TrackedMessage> list(String tenant, MessageQuery query, PageRequest page);

    /** Empty if the tenant has no such message. */
    Optional<MessageChange> replay(String tenant, UUID id);

    /** Empty if the tenant has no such message. */
    Optional<MessageChange> discard(String tenant, UUID id);
}
