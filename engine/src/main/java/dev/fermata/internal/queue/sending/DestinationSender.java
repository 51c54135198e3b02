package dev.fermata.internal.queue.sending;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.event.Event;
import dev.fermata.internal.addon.shared.EventJson;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.execution.transition.OutboundMessage;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.workflow.NonRetryableException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends to one destination. A message that the queue will refusal accept moves to the tracking table, where it is
 * parked like any other, so that it is neither retried for ever nor lost.
 */
final class DestinationSender {
    private static final String GROUP = "group";
    private static final String DEDUPLICATION_ID = "deduplicationId";

    private final QueueDestination destination;
    private final Storage storage;
    private final JobHealth jobHealth;
    private final BindingDefinition refused;
    private volatile @Nullable QueueSender sender;

    DestinationSender(QueueDestination destination, Storage storage, JobHealth jobHealth) {
        this.destination = destination;
        this.storage = storage;
        this.jobHealth = jobHealth;
        this.refused = BindingDefinition.forEveryTenant("to " + destination.name(), this::sendAgain);
    }

    /** The binding that tries refused messages once more, parks them, and sends them when they are replayed. */
    BindingDefinition refused() {
        return refused;
    }

    void open() {
        sender = destination.open();
    }

    void close() {
        QueueSender opened = sender;
        if (opened != null) {
            opened.close();
        }
    }

    void forward(Event event) {
        deliver(event, event.id(), JsonBinding.write(EventJson.of(event)), null, null);
    }

    /** Messages are read one at a time, since each may be large. One that is gone was sent by another instance. */
    void sendOutbound(Event event) {
        storage.outbox()
                .outboundMessage(OutboundMessage.subscriptionOf(destination.name()), event.executionId(), event.seq())
                // The id must differ from the event's own, since the event may be forwarded to the same queue.
                .ifPresent(message -> deliver(
                        event, event.id() + ":message", message.body(), message.group(), message.deduplicationId()));
    }

    private void deliver(Event event, String id, String body, @Nullable String givenGroup, @Nullable String givenId) {
        String group = givenGroup == null && destination.ordersGroups()
                ? event.executionId().toString()
                : givenGroup;
        String deduplicationId = requireNonNullElse(givenId, id);
        try {
            send(outgoing(body, group, deduplicationId));
        } catch (MessageRefusedException refusal) {
            String attributes = JsonBinding.write(
                    group == null
                            ? Map.of(DEDUPLICATION_ID, deduplicationId)
                            : Map.of(GROUP, group, DEDUPLICATION_ID, deduplicationId));
            park(event, new TrackingStore.NewMessage(Ids.next(), id, null, body, attributes));
        }
    }

    /**
     * Stores nothing for an execution that has been erased, even during this attempt, since an erasure discards refused
     * messages. The erasure's own event is the exception: it holds nothing to erase.
     */
    private void park(Event event, TrackingStore.NewMessage message) {
        TrackingStore.Source source =
                new TrackingStore.Source(event.tenant(), refused.source().name());
        try (Transaction transaction = storage.begin()) {
            if (event.type().equals(Event.EXECUTION_ERASED)
                    || storage.erasures(transaction).lockUnlessErased(event.executionId())) {
                storage.tracking(transaction).add(source, refused.retention(), List.of(message));
            }
            transaction.commit();
        }
    }

    private static OutgoingMessage outgoing(String body, @Nullable String group, String deduplicationId) {
        OutgoingMessage message = OutgoingMessage.of(body).withDeduplicationId(deduplicationId);
        return group == null ? message : message.withGroup(group);
    }

    private void sendAgain(String body, Map<String, String> attributes) {
        try {
            send(outgoing(body, attributes.get(GROUP), requireNonNull(attributes.get(DEDUPLICATION_ID))));
        } catch (MessageRefusedException refusal) {
            throw new NonRetryableException(Text.describe(refusal));
        }
    }

    private void send(OutgoingMessage message) {
        String job = "queue " + destination.name() + " (sending)";
        try {
            requireNonNull(sender, "The instance has not started").send(message);
            jobHealth.working(job);
        } catch (MessageRefusedException notAnOutage) {
            throw notAnOutage;
        } catch (RuntimeException failure) {
            jobHealth.failedOnce(job, failure);
            throw failure;
        }
    }
}
