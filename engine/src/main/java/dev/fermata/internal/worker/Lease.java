package dev.fermata.internal.worker;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A worker's hold on one execution. The token changes with each commit, so that no report can apply twice. */
final class Lease {
    final UUID executionId;
    private volatile UUID token;
    private volatile long writtenAt = System.nanoTime();
    private volatile @Nullable UUID lostToken;
    private volatile boolean abandoned;
    private volatile boolean closing;

    Lease(UUID executionId, UUID token) {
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

    /** The execution has been cancelled, and waits for the running step before it undoes it. */
    void noteClosing() {
        closing = true;
    }

    boolean isClosing() {
        return closing;
    }

    boolean isAbandoned() {
        return abandoned;
    }

    boolean isLost() {
        return abandoned || token.equals(lostToken);
    }
}
