package dev.fermata.internal.queue.tracking;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores what one queue's pollers receive. Whichever poller has the turn commits all that has gathered, so any number
 * of them need one connection, and make larger batches the busier they are.
 */
final class MessageRecorder {
    private static final int LARGEST_BATCH = 500;

    /** One poller's messages, and how they fared. The turn guards the answer. */
    private static final class Receipt {
        final List<TrackingStore.Arrival> arrivals;
        boolean stored;

        @Nullable
        RuntimeException failure;

        Receipt(List<TrackingStore.Arrival> arrivals) {
            this.arrivals = arrivals;
        }
    }

    private final BindingDefinition binding;
    private final Storage storage;
    private final TrackingStore store;
    private final IntConsumer whenAdded;
    private final Queue<Receipt> gathered = new ConcurrentLinkedQueue<>();
    private final Object turn = new Object();
    private final AtomicLong received = new AtomicLong();
    private final AtomicLong redelivered = new AtomicLong();

    /** Tells {@code whenAdded} how many messages of each commit were new. */
    MessageRecorder(BindingDefinition binding, Storage storage, IntConsumer whenAdded) {
        this.binding = binding;
        this.storage = storage;
        this.store = storage.tracking();
        this.whenAdded = whenAdded;
    }

    /**
     * Returns the messages that are committed, now or earlier. That is all but those which are refused by themselves, and
     * the later ones of their groups. Throws if the trouble is the database's, so that no message could be stored.
     */
    List<ReceivedMessage> commit(
            List<ReceivedMessage> messages, BiConsumer<ReceivedMessage, RuntimeException> whenRefused) {
        try {
            commitAll(messages);
            return messages;
        } catch (UnavailableException | ContentionException temporary) {
            throw temporary;
        } catch (RuntimeException refused) {
            synchronized (turn) {
                requireWorkingTable();
                return commitEach(messages, whenRefused);
            }
        }
    }

    /** Adds a harmless message, and rolls it back. */
    private void requireWorkingTable() {
        TrackingStore.Arrival probe = arrival(ReceivedMessage.of(Ids.next().toString(), "{}", "none"));
        try (Transaction transaction = storage.begin()) {
            storage.tracking(transaction).add(binding.source(), binding.retention(), List.of(probe));
        }
    }

    private List<ReceivedMessage> commitEach(
            List<ReceivedMessage> messages, BiConsumer<ReceivedMessage, RuntimeException> whenRefused) {
        List<ReceivedMessage> stored = new ArrayList<>();
        Set<String> blockedGroups = new HashSet<>();
        for (ReceivedMessage message : messages) {
            if (message.group().filter(blockedGroups::contains).isPresent()) {
                continue;
            }
            try {
                add(List.of(arrival(message)));
                stored.add(message);
            } catch (UnavailableException | ContentionException temporary) {
                throw temporary;
            } catch (RuntimeException refused) {
                message.group().ifPresent(blockedGroups::add);
                whenRefused.accept(message, refused);
            }
        }
        return stored;
    }

    private void commitAll(List<ReceivedMessage> messages) {
        Receipt mine =
                new Receipt(messages.stream().map(MessageRecorder::arrival).toList());
        gathered.add(mine);
        synchronized (turn) {
            while (!mine.stored) {
                if (mine.failure != null) {
                    throw mine.failure;
                }
                commitGathered();
            }
        }
    }

    long received() {
        return received.get();
    }

    long redelivered() {
        return redelivered.get();
    }

    private void commitGathered() {
        List<Receipt> batch = new ArrayList<>();
        List<TrackingStore.Arrival> arrivals = new ArrayList<>();
        long size = 0;
        while (!gathered.isEmpty() && arrivals.size() < LARGEST_BATCH && size < Limits.BATCH_BYTES) {
            Receipt next = gathered.remove();
            batch.add(next);
            arrivals.addAll(next.arrivals);
            size += next.arrivals.stream()
                    .mapToLong(arrival -> (long) arrival.body().length()
                            + arrival.attributes().length())
                    .sum();
        }
        try {
            add(arrivals);
            batch.forEach(receipt -> receipt.stored = true);
        } catch (Throwable thrown) {
            RuntimeException failure =
                    thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
            batch.forEach(receipt -> receipt.failure = failure);
        }
    }

    private void add(List<TrackingStore.Arrival> arrivals) {
        int added = store.add(binding.source(), binding.retention(), arrivals);
        received.addAndGet(arrivals.size());
        redelivered.addAndGet(arrivals.size() - added);
        whenAdded.accept(added);
    }

    private static TrackingStore.Arrival arrival(ReceivedMessage message) {
        return new TrackingStore.Arrival(
                Ids.next(),
                indexable(message.messageId()),
                message.group().map(MessageRecorder::indexable).orElse(null),
                message.body(),
                MessageAttributes.write(message.attributes()));
    }

    /** There is nobody to refuse an odd id to, and it must neither fail its batch nor collide with another. */
    static String indexable(String id) {
        boolean fit = id.codePoints().allMatch(Text::isStorable) && Utf8.encodedLength(id) <= Limits.KEY_BYTES;
        return fit ? id : "sha256:" + Hashing.sha256().hashUnencodedChars(id);
    }
}
