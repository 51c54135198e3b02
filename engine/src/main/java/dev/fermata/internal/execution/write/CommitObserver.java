package dev.fermata.internal.execution.write;

/** Hears of this node's commits, on the committing thread, and so must be quick. Polling covers what it misses. */
public interface CommitObserver {
    void committed(Committed commit);

    /** Something was written in a caller's own transaction, which may commit at any time now, or never. */
    default void mayCommitSoon() {}
}
