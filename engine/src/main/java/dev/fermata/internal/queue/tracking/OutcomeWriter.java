package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.StoreException;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a batch of messages' outcomes, so that one which the database refuses holds up no other, nor the next claim.
 */
record OutcomeWriter(TrackingStore store, Consumer<Outcome> onWritten) {
    private static final Logger LOG = LoggerFactory.getLogger(OutcomeWriter.class);

    void write(List<Outcome> outcomes) {
        BisectingRetry.commit(outcomes, this::writeTogether, this::writeWithoutError);
    }

    private void writeTogether(List<Outcome> outcomes) {
        Set<UUID> settled = store.settle(outcomes);
        for (Outcome outcome : outcomes) {
            if (settled.contains(outcome.item().id())) {
                onWritten.accept(outcome);
            } else {
                // Another instance has taken it over, or a commit whose reply was lost has settled it.
                logLostLease(outcome.item());
            }
        }
    }

    private void writeWithoutError(Outcome outcome, RuntimeException refusal) {
        if (refusal instanceof ContentionException) {
            throw refusal;
        }
        // Throws if the table itself is broken. The outcomes are then kept, as in an outage.
        store.settle(List.of());
        Claimed message = outcome.item();
        LOG.error(
                "The outcome of message {} cannot be stored. Its error was {}.",
                message.id(),
                JsonBinding.write(outcome.error()),
                refusal);
        String error = outcome.error() == null ? null : "Its error cannot be stored, and is in the log.";
        try {
            writeTogether(List.of(new Outcome(
                    message, outcome.status(), error, outcome.executionId(), outcome.retryIn(), outcome.counts())));
        } catch (StoreException refusedAgain) {
            // Its lease expires, and it is tried again as if its instance had died.
            logLostLease(message);
        }
    }

    private static void logLostLease(Claimed message) {
        LOG.info(
                "Message {} from {} is no longer leased to this instance.",
                message.id(),
                message.source().name());
    }
}
