package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.queue.binding.BindingDefinition;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops one queue's pollers while the database is unavailable or the backlog is at its limit. A queue counts each
 * receive towards its own dead-letter limit, so nothing should be received that cannot be stored.
 */
final class Backpressure {
    private static final Logger LOG = LoggerFactory.getLogger(Backpressure.class);

    private final BindingDefinition binding;

    /** The last count of pending messages in the table, plus what this instance has added and ended since. */
    private int backlog;

    /** False at first, because the backlog is unknown until the dispatcher has reached the database. */
    private boolean databaseAvailable;

    private int unrecordedBatches;
    private boolean closed;

    Backpressure(BindingDefinition binding) {
        this.binding = binding;
    }

    /** Waits until receiving is allowed. False if the instance is stopping. */
    synchronized boolean awaitOpen() throws InterruptedException {
        while (!closed && isPaused()) {
            wait();
        }
        return !closed;
    }

    /** Waits for the duration. False if the instance is stopping. */
    synchronized boolean pause(Duration duration) throws InterruptedException {
        long until = System.nanoTime() + duration.toNanos();
        while (!closed && until - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, until - System.nanoTime());
        }
        return !closed;
    }

    synchronized boolean isPaused() {
        return !databaseAvailable || unrecordedBatches > 0 || isFull();
    }

    synchronized void setBacklog(int pending) {
        boolean wasFull = isFull();
        backlog = Math.max(pending, 0);
        if (wasFull != isFull()) {
            LOG.debug("{} has {} pending messages, and may have {}.", binding, backlog, binding.backlog());
            notifyAll();
        }
    }

    synchronized void addToBacklog(int messages) {
        setBacklog(backlog + messages);
    }

    synchronized void setDatabaseAvailable(boolean available) {
        if (databaseAvailable != available) {
            databaseAvailable = available;
            notifyAll();
        }
    }

    synchronized void addUnrecordedBatches(int batches) {
        unrecordedBatches += batches;
        notifyAll();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private boolean isFull() {
        return backlog >= binding.backlog();
    }
}
