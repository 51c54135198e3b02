package dev.fermata.internal.store;

import dev.fermata.internal.execution.transition.ExecutionRow;
import java.util.Optional;
import java.util.UUID;

/** Erases personal data. */
public interface ErasureStore {
    /**
     * Erases the execution and its descendants, atomically. Those that are erased already stay as they are.
     *
     * @return the execution afterwards, or empty if it, its parent or any descendant has work left, or if it is gone
     */
    Optional<ExecutionRow> erase(ExecutionRow execution, String by);

    /**
     * Blocks an erasure of the execution until the transaction ends, and waits for one that has begun.
     *
     * @return false if it is erased or gone, so that data which was read from it earlier must not be stored
     */
    boolean lockUnlessErased(UUID executionId);
}
