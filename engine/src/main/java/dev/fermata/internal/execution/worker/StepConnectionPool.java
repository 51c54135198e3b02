package dev.fermata.internal.execution.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;

/** Limits how many pooled connections transactional steps may hold, and keeps their transactions alive. */
@Singleton
final class StepConnectionPool {
    /** For the two committing threads, heartbeats and notifications, which long transactional steps must not starve. */
    private static final int RESERVED = 4;

    private static final int MAX_STEPS_WITH_LOSSES = 100_000;

    /** Lost connections by idempotency key. Each instance counts for itself, which still bounds the total. */
    private final Cache<String, Integer> losses =
            CacheBuilder.newBuilder().maximumSize(MAX_STEPS_WITH_LOSSES).build();

    private final Storage storage;
    private final WorkerSlots slots;
    private final Semaphore free;
    private final int maxWaiters;
    private final long keepAliveMillis;
    private final ScheduledThreadPoolExecutor keepAlives;

    @Inject
    StepConnectionPool(Storage storage, EngineSettings engineSettings, WorkerSlots slots) {
        int share = Math.max(1, storage.connections() - RESERVED);
        this.storage = storage;
        this.slots = slots;
        this.free = new Semaphore(share, true);
        this.maxWaiters = Math.max(1, (engineSettings.workers() - share) / 2);
        this.keepAliveMillis = engineSettings.lease().dividedBy(4).toMillis();
        // A thread for each connection, since a keep-alive waits for the step's running statement.
        this.keepAlives =
                new ScheduledThreadPoolExecutor(Math.min(share, engineSettings.workers()), Threads.named("keep-alive"));
        keepAlives.setRemoveOnCancelPolicy(true);
    }

    /** Waits for a connection. Returns false at once if half of the workers without one are already waiting. */
    boolean acquire(DefinitionId definition) throws InterruptedException {
        if (free.tryAcquire(0, MILLISECONDS)) {
            return true;
        }
        if (!slots.joinConnectionQueue(definition, maxWaiters)) {
            return false;
        }
        try {
            free.acquire();
            return true;
        } finally {
            slots.leaveConnectionQueue();
        }
    }

    void release() {
        free.release();
    }

    /** The database ends idle transactions, and cannot otherwise tell a busy step from a frozen instance. */
    KeepAlive keepAlive(Transaction transaction, AttemptContext attempt) {
        return new KeepAlive(transaction, attempt);
    }

    /** Whether a step that lost its connection keeps its attempt: a few times, and always in an outage. */
    boolean isFreeRetry(AttemptContext attempt) {
        try {
            storage.ping();
        } catch (UnavailableException outage) {
            return true;
        }
        return losses.asMap().merge(attempt.idempotencyKey(), 1, Integer::sum) <= Limits.FREE_LOST_CONNECTIONS;
    }

    void stop() {
        keepAlives.shutdownNow();
    }

    /** Never touches the connection after it has been closed. */
    final class KeepAlive implements AutoCloseable {
        private final Future<?> task;
        private boolean closed;

        private KeepAlive(Transaction transaction, AttemptContext attempt) {
            this.task = keepAlives.scheduleWithFixedDelay(
                    () -> ping(transaction, attempt), keepAliveMillis, keepAliveMillis, MILLISECONDS);
        }

        @Override
        public synchronized void close() {
            closed = true;
            task.cancel(false);
        }

        /** A step that has lost its lease can commit nothing, and its locks may block the next attempt. */
        private synchronized void ping(Transaction transaction, AttemptContext attempt) {
            if (!closed && !attempt.isLeaseLost()) {
                transaction.keepAlive();
            }
        }
    }
}
