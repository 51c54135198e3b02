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
 * Stores what one queue's pollers receive, by group commit: the poller that holds the lock commits the messages of all
 * that wait. So any number of pollers need one connection, and batches grow with the load.
 */
final class MessageRecorder {
    private static final int MAX_BATCH = 500;

    /** One poller's messages. The commit lock guards the result. */
    private static final class Submission {
        final List<TrackingStore.NewMessage> rows;
        boolean stored;

        @Nullable
        RuntimeException failure;

        Submission(List<TrackingStore.NewMessage> rows) {
            this.rows = rows;
        }
    }

    private final BindingDefinition binding;
    private final Storage storage;

    private final IntConsumer onAdded;
    private final Queue<Submission> waiting = new ConcurrentLinkedQueue<>();
    private final Object commitLock = new Object();
    private final AtomicLong received = new AtomicLong();
    private final AtomicLong redelivered = new AtomicLong();

    /** {@code onAdded} gets the number of new messages in each commit. */
    MessageRecorder(BindingDefinition binding, Storage storage, IntConsumer onAdded) {
        this.binding = binding;
        this.storage = storage;

        this.onAdded = onAdded;
    }

    /**
     * Returns the messages that are stored, now or earlier: all except those that the database refuses one by one, and
     * the later ones of their groups. Throws if the database can store no message at all.
     */
    List<ReceivedMessage> commit(
            List<ReceivedMessage> messages, BiConsumer<ReceivedMessage, RuntimeException> onRefused) {
        try {
            commitAll(messages);
            return messages;
        } catch (UnavailableException | ContentionException temporary) {
            throw temporary;
        } catch (RuntimeException refused) {
            synchronized (commitLock) {
                requireWorkingTable();
                return commitEach(messages, onRefused);
            }
        }
    }

    /** Adds a harmless message, and rolls it back. */
    private void requireWorkingTable() {
        TrackingStore.NewMessage probe = toRow(ReceivedMessage.of(Ids.next().toString(), "{}", "none"));
        try (Transaction transaction = storage.begin()) {
            storage.tracking(transaction).add(binding.source(), binding.retention(), List.of(probe));
        }
    }

    private List<ReceivedMessage> commitEach(
            List<ReceivedMessage> messages, BiConsumer<ReceivedMessage, RuntimeException> onRefused) {
        List<ReceivedMessage> stored = new ArrayList<>();
        Set<String> blockedGroups = new HashSet<>();
        for (ReceivedMessage message : messages) {
            if (message.group().filter(blockedGroups::contains).isPresent()) {
                continue;
            }
            try {
                add(List.of(toRow(message)));
                stored.add(message);
            } catch (UnavailableException | ContentionException temporary) {
                throw temporary;
            } catch (RuntimeException refused) {
                message.group().ifPresent(blockedGroups::add);
                onRefused.accept(message, refused);
            }
        }
        return stored;
    }

    private void commitAll(List<ReceivedMessage> messages) {
        Submission mine =
                new Submission(messages.stream().map(MessageRecorder::toRow).toList());
        waiting.add(mine);
        synchronized (commitLock) {
            while (!mine.stored) {
                if (mine.failure != null) {
                    throw mine.failure;
                }
                commitWaiting();
            }
        }
    }

    long received() {
        return received.get();
    }

    long redelivered() {
        return redelivered.get();
    }

    private void commitWaiting() {
        List<Submission> batch = new ArrayList<>();
        List<TrackingStore.NewMessage> rows = new ArrayList<>();
        long size = 0;
        while (!waiting.isEmpty() && rows.size() < MAX_BATCH && size < Limits.BATCH_BYTES) {
            Submission next = waiting.remove();
            batch.add(next);
            rows.addAll(next.rows);
            size += next.rows.stream()
                    .mapToLong(
                            row -> (long) row.body().length() + row.attributes().length())
                    .sum();
        }
        try {
            add(rows);
            batch.forEach(submission -> submission.stored = true);
        } catch (Throwable thrown) {
            RuntimeException failure =
                    thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
            batch.forEach(submission -> submission.failure = failure);
        }
    }

    private void add(List<TrackingStore.NewMessage> rows) {
        int added = storage.tracking().add(binding.source(), binding.retention(), rows);
        received.addAndGet(rows.size());
        redelivered.addAndGet(rows.size() - added);
        onAdded.accept(added);
    }

    private static TrackingStore.NewMessage toRow(ReceivedMessage message) {
        return new TrackingStore.NewMessage(
                Ids.next(),
                indexable(message.messageId()),
                message.group().map(MessageRecorder::indexable).orElse(null),
                message.body(),
                MessageAttributes.write(message.attributes()));
    }

    /** Hashes an id that is not a valid index key. It cannot be rejected, and must not fail its batch or collide. */
    static String indexable(String id) {
        boolean valid = id.codePoints().allMatch(Text::isStorable) && Utf8.encodedLength(id) <= Limits.KEY_BYTES;
        return valid ? id : "sha256:" + Hashing.sha256().hashUnencodedChars(id);
    }
}
