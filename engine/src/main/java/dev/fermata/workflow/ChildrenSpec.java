package dev.fermata.workflow;

import java.util.function.BiFunction;

/**
 * Describes how to handle child executions of another workflow.
 *
 * @param <I> the children's state
 */
public interface ChildrenSpec<S, I> {
    /**
     * Puts each child's result into the state, in the order of the items, once all have completed, failed or been
     * cancelled. Without this, a child that ends because an approval was not given stalls its parent.
     */
    ChildrenSpec<S, I> merge(BiFunction<S, Child<I>, S> merge);

    /** Lets every child run to its end, whatever the others do. By default the first failure cancels the rest. */
    ChildrenSpec<S, I> waitForAll();

    /** The path to take if a child failed or was cancelled. Without one, the execution fails. */
    ChildrenSpec<S, I> ifFailed(Route<S> path);
}
