package dev.fermata.internal.queue.sending;

import static java.util.Objects.requireNonNull;

import dev.fermata.event.Event;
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
 * One destination on this node. A message that the queue will never take moves to the tracking table, where it is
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

    /** What tries the refused messages once more, parks them, and sends them when they are replayed. */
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
        deliver(event, event.id(), OutgoingMessage.of(ForwardSubscription.bodyOf(event)));
    }

    /** Letters are read one at a time, since each may be large. One that is gone was sent by another node. */
    void post(Event event) {
        storage.outbox()
                .letter(OutboundMessage.subscriptionOf(destination.name()), event.executionId(), event.seq())
                .ifPresent(outboundMessage -> {
                    OutgoingMessage message = OutgoingMessage.of(outboundMessage.body());
                    message = outboundMessage.group() == null ? message : message.withGroup(outboundMessage.group());
                    message = outboundMessage.deduplicationId() == null
                            ? message
                            : message.withDeduplicationId(outboundMessage.deduplicationId());
                    // Not the event's own id, which the event has if it is forwarded to the same queue.
                    deliver(event, event.id() + ":message", message);
                });
    }

    private void deliver(Event event, String id, OutgoingMessage message) {
        String group = message.group()
                .orElse(destination.ordersGroups() ? event.executionId().toString() : null);
        String deduplicationId = message.deduplicationId().orElse(id);
        try {
            send(outgoing(message.body(), group, deduplicationId));
        } catch (MessageRefusedException never) {
            String attributes = JsonBinding.write(
                    group == null
                            ? Map.of(DEDUPLICATION_ID, deduplicationId)
                            : Map.of(GROUP, group, DEDUPLICATION_ID, deduplicationId));
            park(event, new TrackingStore.Arrival(Ids.next(), id, null, message.body(), attributes));
        }
    }

    /** An erasure gives up what was refused, also during this attempt. Its own event holds nothing to erase. */
    private void park(Event event, TrackingStore.Arrival message) {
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
        } catch (MessageRefusedException never) {
            throw new NonRetryableException(Text.describe(never));
        }
    }

    private void send(OutgoingMessage message) {
        String job = "queue " + destination.name() + " (sending)";
        try {
            requireNonNull(sender, "The node has not started").send(message);
            jobHealth.working(job);
        } catch (MessageRefusedException notTheQueuesFault) {
            throw notTheQueuesFault;
        } catch (RuntimeException failure) {
            jobHealth.failedOnce(job, failure);
            throw failure;
        }
    }
}
