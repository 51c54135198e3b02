package dev.fermata.internal.execution.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.workflow.definition.DefinitionId;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;

/** The share of the pool that transactional steps may hold, and the sign of life that lets them keep it. */
@Singleton
final class StepConnectionPool {
    /** For two commits, heartbeats and listening, which long transactional steps must not starve. */
    private static final int RESERVED = 4;

    private final WorkerSlots slots;
    private final Semaphore free;
    private final int longestLine;
    private final long millisBetweenPulses;
    private final ScheduledThreadPoolExecutor pulses;

    @Inject
    StepConnectionPool(Storage storage, Settings settings, WorkerSlots slots) {
        int share = Math.max(1, storage.connections() - RESERVED);
        this.slots = slots;
        this.free = new Semaphore(share, true);
        this.longestLine = Math.max(1, (settings.workers() - share) / 2);
        this.millisBetweenPulses = settings.lease().dividedBy(4).toMillis();
        // A thread for each connection, since a pulse waits for the step's running statement.
        this.pulses = new ScheduledThreadPoolExecutor(Math.min(share, settings.workers()), Threads.named("pulse"));
        pulses.setRemoveOnCancelPolicy(true);
    }

    /** Waits for a connection, unless half of the workers that have none are doing so already. */
    boolean acquire(DefinitionId definition) throws InterruptedException {
        if (free.tryAcquire(0, MILLISECONDS)) {
            return true;
        }
        if (!slots.joinLine(definition, longestLine)) {
            return false;
        }
        try {
            free.acquire();
            return true;
        } finally {
            slots.leaveLine();
        }
    }

    void release() {
        free.release();
    }

    /** The database ends a silent transaction, and could not otherwise tell a step that computes from a frozen node. */
    KeepAlive keepAlive(Transaction transaction, AttemptContext attempt) {
        return new KeepAlive(transaction, attempt);
    }

    void stop() {
        pulses.shutdownNow();
    }

    /** Once it is closed, it touches the connection no more. */
    final class KeepAlive implements AutoCloseable {
        private final Future<?> beats;
        private boolean closed;

        private KeepAlive(Transaction transaction, AttemptContext attempt) {
            this.beats = pulses.scheduleWithFixedDelay(
                    () -> beat(transaction, attempt), millisBetweenPulses, millisBetweenPulses, MILLISECONDS);
        }

        @Override
        public synchronized void close() {
            closed = true;
            beats.cancel(false);
        }

        /** A step that has lost its lease can commit nothing, and its locks may be in its successor's way. */
        private synchronized void beat(Transaction transaction, AttemptContext attempt) {
            if (!closed && !attempt.hasLostItsLease()) {
                transaction.keepAlive();
            }
        }
    }
}
