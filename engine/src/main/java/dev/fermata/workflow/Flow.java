package dev.fermata.workflow;

import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.signal.Signal;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Writes a workflow's nodes in order. Node names are unique within a workflow.
 *
 * <p>Functions of the state run on a worker, outside any transaction, and may run more than once. One that throws is
 * retried under {@link RetryPolicy#standard}.
 */
public interface Flow<S> {
    /** Runs code at least once, and commits the state that it returns before anything else runs. */
    StepFlow<S> step(String name, SimpleStep<S> step);

    /** A step that needs its execution, its attempt or its idempotency key. */
    StepFlow<S> step(String name, Step<S> step);

    /** A step that returns nothing, such as a reference to a {@code void} method. */
    StepFlow<S> step(String name, SimpleVoidStep<S> step);

    /** A step that returns nothing, and needs its context. */
    StepFlow<S> step(String name, VoidStep<S> step);

    /** A step that Guice instantiates for each attempt, or once if it is a singleton. */
    StepFlow<S> step(String name, Class<? extends Step<S>> stepType);

    /** Runs your SQL on the engine's connection. It commits together with the execution's progress, exactly once. */
    StepFlow<S> transactionalStep(String name, TransactionalStep<S> step);

    /** A transactional step that returns nothing. */
    StepFlow<S> transactionalStep(String name, TransactionalVoidStep<S> step);

    /** A transactional step that Guice instantiates for each attempt, or once if it is a singleton. */
    StepFlow<S> transactionalStep(String name, Class<? extends TransactionalStep<S>> stepType);

    /** Takes the branch if the condition holds. */
    Flow<S> when(String name, Predicate<S> condition, Branch<S> then);

    /** Takes one branch or the other. */
    Flow<S> when(String name, Predicate<S> condition, Branch<S> then, Branch<S> otherwise);

    /** Suspends the execution until people decide or it times out. The flow continues here if it is approved. */
    Flow<S> approval(String name, Function<ApprovalSpec<S>, ApprovalSpec.Complete> approval);

    /**
     * Sends a message to a queue, at least once and in the execution's order. It is committed with the execution's
     * progress, which does not wait for the queue. A message that the queue can never accept stalls the execution.
     *
     * @param message makes an object, which is sent as JSON, or an {@link OutgoingMessage}, which is sent as it is
     */
    Flow<S> send(String name, QueueDestination destination, Function<S, ?> message);

    /** Suspends the execution until a signal arrives, or continues at once if one has already arrived. */
    <T> Flow<S> awaitSignal(String name, Signal<T> signal, Function<SignalSpec<S, T>, SignalSpec.Complete> wait);

    /** Waits this long, by the database's clock, without a thread. */
    Flow<S> sleep(String name, Duration duration);

    /** Waits until an expiry that is made from the state: a duration or an instant. */
    Flow<S> sleep(String name, Function<S, Expiry> until);

    /** Runs up to 100 branches at once, and continues when all have ended. A branch cannot wait for a signal. */
    Flow<S> parallel(String name, Consumer<ParallelSpec<S>> branches);

    /**
     * Runs another workflow for each of up to 1,000 items, all at once, and continues when all have ended. Registering
     * a workflow also registers those that it runs as children.
     */
    <I> Flow<S> forEach(
            String name,
            Workflow<I> child,
            Function<S, ? extends Collection<I>> items,
            Consumer<ChildrenSpec<S, I>> results);

    /** Runs another workflow as a child, and continues when it has completed, with whatever outcome. */
    <I> Flow<S> subWorkflow(String name, Workflow<I> child, Function<S, I> state, Consumer<ChildrenSpec<S, I>> result);

    /**
     * Runs another workflow for each of any number of items, with limited concurrency, and continues when all have
     * ended.
     */
    <I> Flow<S> batch(String name, Workflow<I> item, ItemSource<S, I> source, Consumer<BatchSpec<S>> options);

    /**
     * Defines a path that several places can share through {@link #goTo}. This flow does not enter it, and continues
     * with its own next node.
     */
    Flow<S> path(String name, Route<S> path);

    /** Continues at another node, earlier or later, or at a {@linkplain #path named path}. */
    Ending goTo(String node);

    /** Completes the execution with this outcome. */
    Ending end(String outcome);

    /** Fails the execution with this code and message. */
    Ending fail(String code, String message);
}
