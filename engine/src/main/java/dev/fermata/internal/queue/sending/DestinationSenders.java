package dev.fermata.internal.queue.sending;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.event.relay.Subscription;
import dev.fermata.internal.execution.transition.OutboundMessage;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.queue.adapter.QueueDestination;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The destinations of this instance's workflows and forwards. The event relay delivers to them, in order and with
 * retries.
 */
@Singleton
public final class DestinationSenders implements Service {
    /** No event has this type. The write path addresses each outbound message to its subscription itself. */
    private static final Set<String> NO_EVENT_TYPES = Set.of("letter");

    private final Storage storage;
    private final JobHealth jobHealth;
    private final Map<String, DestinationSender> senders = new LinkedHashMap<>();
    private final Map<String, Subscription> subscriptions = new LinkedHashMap<>();

    @Inject
    DestinationSenders(
            List<ForwardSubscription> forwards, WorkflowRegistry registry, Storage storage, JobHealth jobHealth) {
        this.storage = storage;
        this.jobHealth = jobHealth;
        for (ForwardSubscription forward : forwards) {
            add(new Subscription(forward.name(), senderFor(forward.destination())::forward, forward.types()));
        }
        for (QueueDestination destination : destinationsOf(registry.all())) {
            add(new Subscription(
                    OutboundMessage.subscriptionOf(destination.name()),
                    senderFor(destination)::sendOutbound,
                    NO_EVENT_TYPES));
        }
    }

    /** Refuses two destinations of one name: the outbox knows only the name, and could send to the wrong one. */
    public static void check(Collection<ForwardSubscription> forwards, Collection<Definition<?>> definitions) {
        Map<String, QueueDestination> byName = new HashMap<>();
        List<QueueDestination> all = new ArrayList<>(destinationsOf(definitions));
        forwards.forEach(forward -> all.add(forward.destination()));
        for (QueueDestination destination : all) {
            String name = Checks.key(text("queue.subject.destinationName"), destination.name());
            if (!byName.computeIfAbsent(name, first -> destination).equals(destination)) {
                throw new InvalidInputException(text("queue.destinationNameTaken", Text.quote(name)));
            }
        }
    }

    public Collection<Subscription> subscriptions() {
        return subscriptions.values();
    }

    public List<BindingDefinition> bindings() {
        return senders.values().stream().map(DestinationSender::refused).toList();
    }

    @Override
    public void start() {
        senders.values().forEach(DestinationSender::open);
    }

    @Override
    public void stop() {
        senders.values().forEach(DestinationSender::close);
    }

    private void add(Subscription subscription) {
        subscriptions.put(subscription.name(), subscription);
    }

    private DestinationSender senderFor(QueueDestination destination) {
        return senders.computeIfAbsent(
                destination.name(), name -> new DestinationSender(destination, storage, jobHealth));
    }

    private static List<QueueDestination> destinationsOf(Collection<Definition<?>> definitions) {
        return definitions.stream()
                .flatMap(definition -> definition.graph().destinations())
                .toList();
    }
}
