package dev.fermata.workflow;

import dev.fermata.execution.Progress;
import java.util.function.BiFunction;

/** Describes how a batch runs its items. */
public interface BatchSpec<S> {
    /**
     * How many items run at once across all instances: 1 to 1,000, and 32 by default. Suspended or stalled ones do not
     * count.
     */
    BatchSpec<S> concurrency(int items);

    /**
     * The failure threshold. When more items than this have failed or stalled, the batch stalls and starts no more of
     * them. By default there is no threshold.
     */
    BatchSpec<S> tolerateFailures(int items);

    /**
     * Undoes the completed items, latest first and one at a time, if the execution fails or is cancelled. By default
     * only the items that are still in progress undo their steps.
     */
    BatchSpec<S> undoCompletedItems();

    /** Puts the final counts into the state. */
    BatchSpec<S> record(BiFunction<S, Progress, S> record);
}
