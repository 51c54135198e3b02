package dev.fermata.internal.store;

import dev.fermata.internal.transition.ExecutionRow;
import java.util.Optional;

/** Erases personal data. */
public interface ErasureStore {
    /**
     * Erases the execution and all below it, wholly or not at all. Those that are erased already stay as they are.
     *
     * @return the execution afterwards, or empty if it, its parent or any below it has work left, or if it is gone
     */
    Optional<ExecutionRow> erase(ExecutionRow execution, String by);
}
