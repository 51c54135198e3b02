package dev.fermata.internal.queue.tracking;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.error.FermataException;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.SourceActivity;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that poll one queue: receive, store, and only then delete. They survive every failure. */
final class Pollers {
    private static final Logger LOG = LoggerFactory.getLogger(Pollers.class);
    private static final Backoff AFTER_FAILED_RECEIVE = new Backoff(ofMillis(100), ofSeconds(10));
    private static final Backoff AFTER_FAILED_RECORD = new Backoff(ofMillis(20), ofSeconds(1));

    /** An expired receipt handle is routine. This many deletes in a row that fail for every message show in health. */
    private static final int FAILED_DELETES_TO_REPORT = 3;

    private record Activity(
            String source, long received, long redelivered, long failedAcknowledgements, boolean isPaused)
            implements SourceActivity {}

    private final BindingDefinition binding;
    private final Backpressure backpressure;
    private final MessageRecorder recorder;
    private final RefusedMessages refused;
    private final JobHealth jobHealth;
    private final String job;
    private final ExecutorService threads;
    private final AtomicLong failedAcknowledgements = new AtomicLong();
    private final AtomicInteger failedDeletesInARow = new AtomicInteger();

    /** Read-locked by each poller that is storing a batch, so that a stop can let them finish before it disconnects. */
    private final ReadWriteLock batchLock = new ReentrantReadWriteLock();

    private volatile @Nullable QueueReceiver receiver;

    Pollers(BindingDefinition binding, Backpressure backpressure, MessageRecorder recorder, JobHealth jobHealth) {
        this.binding = binding;
        this.backpressure = backpressure;
        this.recorder = recorder;
        this.refused = new RefusedMessages(binding, jobHealth);
        this.jobHealth = jobHealth;
        this.job = binding.toString();
        this.threads = Threads.pool("poller", binding.queue().pollers());
    }

    void start() {
        QueueReceiver opened = binding.queue().open();
        receiver = opened;
        for (int i = 0; i < binding.queue().pollers(); i++) {
            threads.execute(() -> Threads.keepRunning(() -> poll(opened)));
        }
    }

    void stop() {
        backpressure.close();
        if (Uninterruptibles.tryLockUninterruptibly(batchLock.writeLock(), Threads.STOP_TIMEOUT)) {
            batchLock.writeLock().unlock();
        }
        QueueReceiver opened = receiver;
        if (opened != null) {
            opened.close();
        }
        Threads.awaitEnd(threads, Threads.STOP_TIMEOUT);
    }

    BindingDefinition binding() {
        return binding;
    }

    SourceActivity activity() {
        return new Activity(
                binding.source().name(),
                recorder.received(),
                recorder.redelivered(),
                failedAcknowledgements.get(),
                backpressure.isPaused());
    }

    private void poll(QueueReceiver queue) {
        int failures = 0;
        int emptyReceives = 0;
        for (Duration pause = Duration.ZERO; ; ) {
            try {
                if (!backpressure.pause(pause) || !backpressure.awaitOpen()) {
                    return;
                }
                List<ReceivedMessage> batch = queue.receive();
                jobHealth.working(job);
                failures = 0;
                emptyReceives = batch.isEmpty() ? Ints.saturatedCast(emptyReceives + 1L) : 0;
                pause = batch.isEmpty() ? queue.idlePause(emptyReceives) : Duration.ZERO;
                refused.update(batch.isEmpty() ? List.of() : recordAndDelete(queue, batch));
            } catch (Throwable failure) {
                jobHealth.failing(job, failure);
                pause = AFTER_FAILED_RECEIVE.after(failures++);
            }
        }
    }

    /** Returns the messages that are stored. */
    private List<ReceivedMessage> recordAndDelete(QueueReceiver queue, List<ReceivedMessage> batch)
            throws InterruptedException {
        batchLock.readLock().lock();
        try {
            Optional<List<ReceivedMessage>> firstTry = tryToRecord(batch);
            List<ReceivedMessage> stored = firstTry.isPresent() ? firstTry.get() : retryRecording(batch);
            if (!stored.isEmpty()) {
                delete(queue, stored);
            }
            return stored;
        } finally {
            batchLock.readLock().unlock();
        }
    }

    private Optional<List<ReceivedMessage>> tryToRecord(List<ReceivedMessage> batch) {
        try {
            List<ReceivedMessage> stored = recorder.commit(batch, refused::add);
            jobHealth.working(job + " (recording)");
            return Optional.of(stored);
        } catch (RuntimeException failure) {
            jobHealth.failing(job + " (recording)", failure);
            return Optional.empty();
        }
    }

    /** Retries the batch while the other pollers wait. If a stop ends the retries, the queue delivers it again. */
    private List<ReceivedMessage> retryRecording(List<ReceivedMessage> batch) throws InterruptedException {
        backpressure.addUnrecordedBatches(1);
        try {
            for (int failures = 0; backpressure.pause(AFTER_FAILED_RECORD.after(failures)); failures++) {
                Optional<List<ReceivedMessage>> stored = tryToRecord(batch);
                if (stored.isPresent()) {
                    return stored.get();
                }
            }
            return List.of();
        } finally {
            backpressure.addUnrecordedBatches(-1);
        }
    }

    private void delete(QueueReceiver queue, List<ReceivedMessage> batch) {
        List<AcknowledgeFailure> failed = queue.acknowledge(batch);
        failedAcknowledgements.addAndGet(failed.size());
        if (failed.size() < batch.size()) {
            failedDeletesInARow.set(0);
            jobHealth.working(job + " (deleting)");
        }
        if (failed.isEmpty()) {
            return;
        }
        String reason = Text.quote(failed.get(0).reason());
        if (failed.size() == batch.size() && failedDeletesInARow.incrementAndGet() >= FAILED_DELETES_TO_REPORT) {
            jobHealth.failing(job + " (deleting)", new FermataException("The queue deletes no messages: " + reason));
        } else {
            LOG.warn(
                    "{} did not delete {} of {} messages ({}). They are stored, and are dropped when they come again.",
                    job,
                    failed.size(),
                    batch.size(),
                    reason);
        }
    }
}
