package dev.fermata.workflow;

import java.util.function.BiFunction;

/** Describes branches that run at once, each as a child execution on its own copy of the state. */
public interface ParallelSpec<S> {
    /**
     * Adds a branch whose changes to the state are dropped. An {@code end}, or a {@code goTo} that leads out of the
     * branch, applies to the whole execution.
     */
    ParallelSpec<S> branch(String name, Branch<S> branch);

    /**
     * Adds a branch whose result is kept. When all have ended, the branches that completed are merged in the order in
     * which they were added.
     *
     * @param merge takes the execution's state and the branch's, and returns the execution's next state
     */
    ParallelSpec<S> branch(String name, Branch<S> branch, BiFunction<S, S, S> merge);

    /**
     * Lets every branch run to its end, whatever the others do. By default the first that fails or leaves cancels the
     * rest. One branch's {@code end} takes precedence over another's {@code goTo}. If branches would continue at
     * different nodes, the execution fails.
     */
    ParallelSpec<S> waitForAll();

    /**
     * The path to take if a branch failed or was cancelled, and no other came to an {@code end}. Without one, the
     * execution fails.
     */
    ParallelSpec<S> ifFailed(Route<S> path);
}
