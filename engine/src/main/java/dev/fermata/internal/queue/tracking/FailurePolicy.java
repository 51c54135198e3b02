package dev.fermata.internal.queue.tracking;

import static java.time.Duration.ofMillis;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what follows a failed attempt: the message is retried, parked, or handed back with the attempt uncounted. */
record FailurePolicy(BindingDefinition binding, BooleanSupplier interruptedByShutdown) {
    private static final Logger LOG = LoggerFactory.getLogger(FailurePolicy.class);
    private static final Duration AFTER_OUTAGE = ofMillis(500);
    private static final Duration AFTER_CONTENTION = ofMillis(100);

    Outcome after(Claimed message, Throwable failure) {
        if (interruptedByShutdown.getAsBoolean()) {
            return Outcome.handedBack(message, Duration.ZERO);
        }
        if (failure instanceof UnavailableException) {
            return Outcome.handedBack(message, AFTER_OUTAGE);
        }
        if (failure instanceof ContentionException) {
            return afterContention(message);
        }
        LOG.warn("Attempt {} at message {} of {} failed.", message.attempt(), message.id(), binding, failure);
        String reason = Text.describe(failure);
        return binding.retry().isRetryable(failure) ? retry(message, reason) : Outcome.parked(message, reason);
    }

    /** Parks the message if it has no attempts left. */
    Outcome retry(Claimed message, String reason) {
        RetryPolicy policy = binding.retry();
        return message.attempt() < policy.maxAttempts()
                ? Outcome.retried(message, reason, policy.delayAfter(message.attempt()))
                : Outcome.parked(message, reason);
    }

    static Outcome afterContention(Claimed message) {
        return Outcome.handedBack(message, AFTER_CONTENTION);
    }
}
