package dev.fermata.internal.queue.tracking;

import static dev.fermata.error.Localizable.text;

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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works out what claimed messages ask for: decodes and reads them, and drops the duplicates. */
record MessagePlanner(
        BindingDefinition binding,
        TrackingStore store,
        BindingAction.Lookup lookup,
        Consumer<Outcome> report,
        FailurePolicy failurePolicy) {
    /** What remains to be done for a message. There is at least one operation. */
    record Plan<T>(Claimed message, List<T> operations) {}

    private record ParsedMessage<T>(Claimed message, List<BindingAction.Intent<T>> intents) {}

    /** Reports the outcome of every message that gets no plan. */
    <T> List<Plan<T>> plan(List<Claimed> messages, BindingAction.Planner<T> planner) {
        List<ParsedMessage<T>> all = new ArrayList<>();
        for (Claimed message : messages) {
            try (ThreadContext ignored = ThreadContext.save()) {
                all.add(new ParsedMessage<>(message, read(message, planner)));
            } catch (InvalidInputException | IllegalArgumentException unreadable) {
                report.accept(Outcome.parked(message, Text.describe(unreadable)));
            } catch (Throwable failure) {
                report.accept(failurePolicy.after(message, failure));
            }
        }
        List<Plan<T>> plans = new ArrayList<>();
        try {
            BisectingRetry.commit(
                    all,
                    some -> plans.addAll(withoutDuplicates(some)),
                    (bad, failure) -> report.accept(failurePolicy.after(bad.message(), failure)));
        } catch (Throwable failure) {
            all.forEach(parsed -> report.accept(failurePolicy.after(parsed.message(), failure)));
            return List.of();
        }
        return plans;
    }

    private <T> List<BindingAction.Intent<T>> read(Claimed message, BindingAction.Planner<T> planner) throws Exception {
        if (message.attempt() > binding.retry().maxAttempts()) {
            throw new InvalidInputException(text("queue.lastAttemptNeverEnded"));
        }
        TrackingStore.Content content = message.content() != null
                ? message.content()
                : store.content(message.id()).orElseThrow();
        Decoded decoded = binding.queue().decode(content.body());
        if (decoded.refusal().isPresent()) {
            throw new InvalidInputException(
                    text("error.plain", decoded.refusal().get()));
        }
        Map<String, String> attributes = MessageAttributes.read(content.attributes());
        List<BindingAction.Intent<T>> intents = new ArrayList<>();
        for (Payload payload : decoded.payloads()) {
            BindingAction.Intent<T> intent =
                    planner.plan(new PayloadView(message, intents.size(), payload.text(), attributes), lookup);
            intents.add(
                    binding.keyed() ? intent : new BindingAction.Intent<>(intent.operation(), envelopeKey(payload)));
        }
        return intents;
    }

    private static @Nullable String envelopeKey(Payload payload) {
        return payload.deduplicationId()
                .map(id -> MessageRecorder.indexable("envelope:" + id))
                .orElse(null);
    }

    private <T> List<Plan<T>> withoutDuplicates(List<ParsedMessage<T>> all) {
        Map<String, UUID> wanted = new HashMap<>();
        for (ParsedMessage<T> parsed : all) {
            parsed.intents().stream()
                    .map(BindingAction.Intent::key)
                    .filter(Objects::nonNull)
                    .forEach(key -> wanted.putIfAbsent(key, parsed.message().id()));
        }
        Map<String, UUID> owners =
                new HashMap<>(wanted.isEmpty() ? Map.of() : store.takeKeys(binding.source(), wanted));
        List<Plan<T>> plans = new ArrayList<>();
        for (ParsedMessage<T> parsed : all) {
            List<T> operations = new ArrayList<>();
            for (BindingAction.Intent<T> intent : parsed.intents()) {
                // Removing the key also drops the second copy of a payload that one message holds twice.
                if (intent.key() == null
                        || owners.remove(intent.key(), parsed.message().id())) {
                    operations.add(intent.operation());
                }
            }
            if (operations.isEmpty()) {
                MessageStatus status = parsed.intents().isEmpty() ? MessageStatus.DONE : MessageStatus.DUPLICATE;
                report.accept(Outcome.ended(parsed.message(), status, null));
            } else {
                plans.add(new Plan<>(parsed.message(), operations));
            }
        }
        return plans;
    }
}
