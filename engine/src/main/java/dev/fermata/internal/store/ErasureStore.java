package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.ExecutionRow;
import java.util.Optional;
import java.util.UUID;

/** Erases personal data. */
public interface ErasureStore {
    /**
     * Erases the execution and all below it, wholly or not at all. Those that are erased already stay as they are.
     *
     * @return the execution afterwards, or empty if it, its parent or any below it has work left, or if it is gone
     */
    Optional<ExecutionRow> erase(ExecutionRow execution, String by);

    /**
     * Keeps an erasure of the execution from beginning until the transaction ends, and waits for one that has begun.
     *
     * @return false if it is erased or gone, so that data which was read from it earlier must not be stored
     */
    boolean lockUnlessErased(UUID executionId);
}
