package dev.fermata.internal.execution.worker;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A worker's hold on one execution. The token changes with each commit, so that no report can apply twice. */
final class Lease {
    final UUID executionId;

    /** What it holds of the workers' share of the heap. */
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

    /** Names the token, since news of an old one's loss can arrive after the worker has moved on to the next. */
    void lose(UUID gone) {
        lostToken = gone;
    }

    /** The node is shutting down and hands this lease back; the worker must report nothing more. */
    void abandon() {
        abandoned = true;
    }

    /** The execution has been cancelled, and waits for the running step before it ends or undoes it. */
    void noteClosing() {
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

    boolean isTakenAway() {
        return token.equals(lostToken);
    }

    boolean isLost() {
        return abandoned || isTakenAway();
    }

    void setAttemptRunning(boolean running) {
        attemptRunning = running;
    }

    /** Whether a step's code has been called under this lease and has not returned, even if it has timed out. */
    boolean isAttemptRunning() {
        return attemptRunning;
    }
}
