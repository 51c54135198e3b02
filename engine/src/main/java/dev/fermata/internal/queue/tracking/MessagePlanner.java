package dev.fermata.internal.queue.tracking;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.queue.binding.BindingAction;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds out what claimed messages ask for: decodes and reads them, and drops the duplicates. */
final class MessagePlanner {
    /** What is left to do for a message, which is at least one deed. */
    record Plan<D>(Claimed message, List<D> deeds) {}

    private record Intents<D>(Claimed message, List<BindingAction.Intent<D>> intents) {}

    private final BindingDefinition binding;
    private final TrackingStore store;
    private final BindingAction.Lookup lookup;
    private final LeasedMessages leasedMessages;
    private final FailurePolicy failurePolicy;

    MessagePlanner(
            BindingDefinition binding,
            TrackingStore store,
            BindingAction.Lookup lookup,
            LeasedMessages leasedMessages,
            FailurePolicy failurePolicy) {
        this.binding = binding;
        this.store = store;
        this.lookup = lookup;
        this.leasedMessages = leasedMessages;
        this.failurePolicy = failurePolicy;
    }

    /** Every message that gets no plan has its outcome reported. */
    <D> List<Plan<D>> plan(List<Claimed> messages, BindingAction.Planner<D> planner) {
        List<Intents<D>> all = new ArrayList<>();
        for (Claimed message : messages) {
            try (ThreadContext ignored = ThreadContext.save()) {
                all.add(new Intents<>(message, read(message, planner)));
            } catch (InvalidInputException | IllegalArgumentException unreadable) {
                leasedMessages.report(Outcome.parked(message, Text.describe(unreadable)));
            } catch (Throwable failure) {
                leasedMessages.report(failurePolicy.after(message, failure));
            }
        }
        List<Plan<D>> plans = new ArrayList<>();
        try {
            BisectingRetry.commit(
                    all,
                    some -> plans.addAll(withoutDuplicates(some)),
                    (bad, failure) -> leasedMessages.report(failurePolicy.after(bad.message(), failure)));
        } catch (Throwable failure) {
            all.forEach(wishes -> leasedMessages.report(failurePolicy.after(wishes.message(), failure)));
            return List.of();
        }
        return plans;
    }

    private <D> List<BindingAction.Intent<D>> read(Claimed message, BindingAction.Planner<D> planner) throws Exception {
        if (message.attempt() > binding.retry().maxAttempts()) {
            throw new InvalidInputException("Its last attempt never ended: the node died, or lost its lease.");
        }
        TrackingStore.Content content = message.content() != null
                ? message.content()
                : store.content(message.id()).orElseThrow();
        Decoded decoded = binding.queue().decode(content.body());
        if (decoded.refusal().isPresent()) {
            throw new InvalidInputException(decoded.refusal().get());
        }
        Map<String, String> attributes = MessageAttributes.read(content.attributes());
        List<BindingAction.Intent<D>> intents = new ArrayList<>();
        for (Payload payload : decoded.payloads()) {
            BindingAction.Intent<D> intent =
                    planner.plan(new PayloadView(message, intents.size(), payload.text(), attributes), lookup);
            intents.add(binding.keyed() ? intent : new BindingAction.Intent<>(intent.deed(), envelopeKey(payload)));
        }
        return intents;
    }

    private static @Nullable String envelopeKey(Payload payload) {
        return payload.deduplicationId()
                .map(id -> MessageRecorder.indexable("envelope:" + id))
                .orElse(null);
    }

    private <D> List<Plan<D>> withoutDuplicates(List<Intents<D>> all) {
        Map<String, UUID> wanted = new HashMap<>();
        for (Intents<D> wishes : all) {
            wishes.intents().stream()
                    .map(BindingAction.Intent::key)
                    .filter(Objects::nonNull)
                    .forEach(key -> wanted.putIfAbsent(key, wishes.message().id()));
        }
        Map<String, UUID> owners =
                new HashMap<>(wanted.isEmpty() ? Map.of() : store.takeKeys(binding.source(), wanted));
        List<Plan<D>> plans = new ArrayList<>();
        for (Intents<D> wishes : all) {
            List<D> deeds = new ArrayList<>();
            for (BindingAction.Intent<D> intent : wishes.intents()) {
                // Removing the key also drops a payload that one message holds twice.
                if (intent.key() == null
                        || owners.remove(intent.key(), wishes.message().id())) {
                    deeds.add(intent.deed());
                }
            }
            if (deeds.isEmpty()) {
                MessageStatus status = wishes.intents().isEmpty() ? MessageStatus.DONE : MessageStatus.DUPLICATE;
                leasedMessages.report(Outcome.ended(wishes.message(), status, null));
            } else {
                plans.add(new Plan<>(wishes.message(), deeds));
            }
        }
        return plans;
    }
}
