package dev.fermata.internal.execution.worker;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A worker's hold on one execution. The token changes with each commit, so that no report can apply twice. */
final class Lease {
    final UUID executionId;

    /** How much of the workers' memory budget it has reserved. */
    final long bytes;

    private volatile UUID token;
    private volatile long writtenAt = System.nanoTime();
    private volatile @Nullable UUID lostToken;
    private volatile boolean abandoned;
    private volatile @Nullable Long closingSince;
    private volatile boolean attemptRunning;

    Lease(UUID executionId, UUID token, long bytes) {
        this.bytes = bytes;
        this.executionId = executionId;
        this.token = token;
    }

    UUID token() {
        return token;
    }

    void rotate(UUID next) {
        token = next;
        writtenAt = System.nanoTime();
    }

    boolean isOlderThan(Duration age) {
        return System.nanoTime() - writtenAt > age.toNanos();
    }

    /** Takes the token, because the loss of an old one can be reported after the worker has rotated to the next. */
    void lose(UUID lost) {
        lostToken = lost;
    }

    /** The instance is shutting down and hands this lease back. The worker must report nothing more. */
    void abandon() {
        abandoned = true;
    }

    /** The execution has been cancelled, and waits for the running step before it ends or undoes it. */
    void markClosing() {
        if (closingSince == null) {
            closingSince = System.nanoTime();
        }
    }

    boolean isClosing() {
        return closingSince != null;
    }

    boolean hasBeenClosingFor(Duration time) {
        Long since = closingSince;
        return since != null && System.nanoTime() - since > time.toNanos();
    }

    boolean isAbandoned() {
        return abandoned;
    }

    boolean isTakenOver() {
        return token.equals(lostToken);
    }

    boolean isLost() {
        return abandoned || isTakenOver();
    }

    void setAttemptRunning(boolean running) {
        attemptRunning = running;
    }

    /** Whether a step's code has been called under this lease and has not returned, even if it has timed out. */
    boolean isAttemptRunning() {
        return attemptRunning;
    }
}
