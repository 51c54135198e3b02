package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.StoreException;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.TrackingStore.Claimed;
import dev.fermata.internal.store.TrackingStore.Outcome;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.MessageStatus;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The messages that this node has under lease. Any thread may report an outcome. The dispatcher writes them in batches,
 * and keeps them through an outage, so that work which was done is not done again.
 */
final class LeasedMessages {
    private static final Logger LOG = LoggerFactory.getLogger(LeasedMessages.class);

    private final TrackingStore store;
    private final Consumer<Outcome> whenWritten;
    private final Map<UUID, Claimed> held = new ConcurrentHashMap<>();
    private final Queue<Outcome> unwritten = new ConcurrentLinkedQueue<>();

    LeasedMessages(TrackingStore store, Consumer<Outcome> whenWritten) {
        this.store = store;
        this.whenWritten = whenWritten;
    }

    void hold(Claimed message) {
        held.put(message.id(), message);
    }

    List<Claimed> held() {
        return List.copyOf(held.values());
    }

    void report(Outcome outcome) {
        unwritten.add(outcome);
    }

    /** Writes what has been reported. */
    synchronized void flush() {
        List<Outcome> batch = List.copyOf(unwritten);
        if (!batch.isEmpty()) {
            BisectingRetry.commit(batch, this::write, this::writeWithoutError);
        }
    }

    /** The outcomes must be the oldest that are unwritten. */
    private void write(List<Outcome> outcomes) {
        Set<UUID> settled = store.settle(outcomes);
        for (Outcome outcome : outcomes) {
            unwritten.remove();
            if (settled.contains(outcome.message().id())) {
                written(outcome);
            } else {
                lost(outcome.message());
            }
        }
    }

    /** An outcome that the database refuses must not hold up the others, nor the next claim. */
    private void writeWithoutError(Outcome outcome, RuntimeException refusal) {
        if (refusal instanceof ContentionException) {
            throw refusal;
        }
        // Throws if the trouble is the table's, and the outcomes are then kept as in an outage.
        store.settle(List.of());
        Claimed message = outcome.message();
        LOG.error(
                "The outcome of message {} cannot be stored. Its error was {}.",
                message.id(),
                JsonBinding.write(outcome.error()),
                refusal);
        String error = outcome.error() == null ? null : "Its error cannot be stored, and is in the log.";
        try {
            write(List.of(new Outcome(
                    message, outcome.status(), error, outcome.executionId(), outcome.retryIn(), outcome.counts())));
        } catch (StoreException refusedAgain) {
            // Its lease runs out, and it is tried again like one whose node died.
            unwritten.remove();
            lost(message);
        }
    }

    /** Takes note of an outcome that is committed. */
    void written(Outcome outcome) {
        Claimed message = outcome.message();
        held.remove(message.id(), message);
        if (outcome.status() == MessageStatus.PARKED) {
            LOG.warn(
                    "Message {} from {} is parked{} until it is replayed or discarded: {}",
                    message.id(),
                    message.source().name(),
                    message.group() == null ? "" : ", and holds back its group " + Text.quote(message.group()) + ",",
                    // Escaped like a quotation, but not cut: the way out comes last.
                    JsonBinding.write(outcome.error()));
        }
        whenWritten.accept(outcome);
    }

    /** Forgets a message that another node has taken over, or that a commit with no reply has settled. */
    private void lost(Claimed message) {
        held.remove(message.id(), message);
        LOG.info(
                "Message {} from {} is no longer leased to this node.",
                message.id(),
                message.source().name());
    }
}
