package dev.fermata.internal.queue.tracking;

import dev.fermata.internal.queue.binding.BindingDefinition;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops one queue's pollers while the database is away or the backlog is at its bound. A queue counts each receive
 * towards its own dead-letter limit, so nothing should be received that cannot be stored.
 */
final class Backpressure {
    private static final Logger LOG = LoggerFactory.getLogger(Backpressure.class);

    private final BindingDefinition binding;

    /** The last count of all nodes' pending messages, and what this node has added and ended since. */
    private int backlog;

    /** Until the dispatcher has reached the database, the backlog is not known. */
    private boolean databaseAway = true;

    private int unrecordedBatches;
    private boolean closed;

    Backpressure(BindingDefinition binding) {
        this.binding = binding;
    }

    /** Waits until receiving is allowed. False if the node is stopping. */
    synchronized boolean awaitOpen() throws InterruptedException {
        while (!closed && isPaused()) {
            wait();
        }
        return !closed;
    }

    /** Lets the time pass. False if the node is stopping. */
    synchronized boolean pause(Duration duration) throws InterruptedException {
        long until = System.nanoTime() + duration.toNanos();
        while (!closed && until - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, until - System.nanoTime());
        }
        return !closed;
    }

    synchronized boolean isPaused() {
        return databaseAway || unrecordedBatches > 0 || isFull();
    }

    synchronized void backlogIs(int pending) {
        boolean wasFull = isFull();
        backlog = Math.max(pending, 0);
        if (wasFull != isFull()) {
            LOG.debug("{} has {} pending messages, and may have {}.", binding, backlog, binding.backlog());
            notifyAll();
        }
    }

    synchronized void backlogChangedBy(int messages) {
        backlogIs(backlog + messages);
    }

    synchronized void databaseIsAway(boolean away) {
        if (databaseAway != away) {
            databaseAway = away;
            notifyAll();
        }
    }

    synchronized void unrecordedChangedBy(int batches) {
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
