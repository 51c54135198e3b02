package dev.fermata.internal.execution.write;

/**
 * Is notified of this instance's commits, on the committing thread, so it must be quick. Polling covers any that it
 * misses.
 */
public interface CommitObserver {
    void committed(Committed commit);

    /** Something was written in a caller's own transaction, which may commit at any time now, or never. */
    default void mayCommitSoon() {}
}
