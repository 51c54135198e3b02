package dev.fermata.internal.queue.binding;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.Tenant;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * The one implementation of {@link Binding}.
 *
 * @param keyed whether there is a business key. It then replaces an envelope's id for deduplication, since equal
 *     payloads have equal keys.
 */
public record BindingDefinition(
        QueueSource queue,
        BindingAction action,
        boolean keyed,
        TrackingStore.Source source,
        RetryPolicy retry,
        int concurrency,
        int backlog,
        Duration retention)
        implements Binding {
    static BindingDefinition of(QueueSource queue, BindingAction action, boolean keyed) {
        Checks.range(text("queue.subject.sourcePollers"), queue.pollers(), 1, 1_000);
        return new BindingDefinition(
                queue,
                action,
                keyed,
                new TrackingStore.Source(Tenant.DEFAULT, Checks.key(text("queue.subject.sourceName"), queue.name())),
                RetryPolicy.standard(),
                action instanceof BindingAction.Handle ? 8 : 2,
                10_000,
                Collections.min(List.of(queue.redeliveryWindow(), Limits.LONGEST_WAIT))
                        .plusDays(1));
    }

    /** For messages of any tenant that the engine itself tracks. The handler gets their raw bodies and attributes. */
    public static BindingDefinition forEveryTenant(String name, BiConsumer<String, Map<String, String>> handler) {
        BindingAction action = new BindingAction.Handle((message, lookup) ->
                new BindingAction.Intent<>(() -> handler.accept(message.text(), message.attributes()), null));
        TrackingStore.Source source = TrackingStore.Source.ofEveryTenant(name);
        return new BindingDefinition(
                new InternalSource(name), action, false, source, RetryPolicy.standard(), 1, 1, Duration.ofDays(1));
    }

    public static BindingDefinition of(Binding binding) {
        if (binding instanceof BindingDefinition definition) {
            return definition;
        }
        throw new InvalidInputException(text("queue.foreignBinding", String.valueOf(binding)));
    }

    @Override
    public Binding withTenant(String tenant) {
        return with(new TrackingStore.Source(Checks.key("tenant", tenant), source.name()));
    }

    @Override
    public Binding withName(String name) {
        return with(new TrackingStore.Source(source.tenant(), Checks.name(text("queue.subject.bindingName"), name)));
    }

    @Override
    public Binding withRetry(RetryPolicy policy) {
        requireNonNull(policy, "policy");
        return new BindingDefinition(queue, action, keyed, source, policy, concurrency, backlog, retention);
    }

    @Override
    public Binding withConcurrency(int threads) {
        Checks.range("concurrency", threads, 1, 1_000);
        return new BindingDefinition(queue, action, keyed, source, retry, threads, backlog, retention);
    }

    @Override
    public Binding withBacklog(int messages) {
        Checks.range("backlog", messages, 1, 1_000_000);
        return new BindingDefinition(queue, action, keyed, source, retry, concurrency, messages, retention);
    }

    @Override
    public Binding withRetention(Duration kept) {
        if (Checks.duration("retention", kept).compareTo(queue.redeliveryWindow()) < 0) {
            throw new InvalidInputException(
                    text("queue.retentionTooShort", queue.redeliveryWindow(), queue.name(), kept));
        }
        return new BindingDefinition(queue, action, keyed, source, retry, concurrency, backlog, kept);
    }

    /** How the log and health name it. */
    @Override
    public String toString() {
        boolean plain = source.tenant().isEmpty() || source.tenant().equals(Tenant.DEFAULT);
        return "queue " + source.name() + (plain ? "" : " of " + source.tenant());
    }

    private Binding with(TrackingStore.Source other) {
        return new BindingDefinition(queue, action, keyed, other, retry, concurrency, backlog, retention);
    }
}
