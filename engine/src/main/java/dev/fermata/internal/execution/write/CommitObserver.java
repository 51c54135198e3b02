package dev.fermata.internal.execution.write;

/** Is called on the committing thread after each local commit, so it must be quick. Polling covers missed ones. */
public interface CommitObserver {
    void committed(Committed commit);

    /** Something was written in a caller's own transaction, which may commit at any time now, or never. */
    default void mayCommitSoon() {}
}
