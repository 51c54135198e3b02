package dev.fermata.workflow;

import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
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

    /** A step that wants to know its execution, its attempt or its idempotency key. */
    StepFlow<S> step(String name, Step<S> step);

    /** A step that Guice makes for each attempt, or once if it is a singleton. */
    StepFlow<S> step(String name, Class<? extends Step<S>> stepType);

    /** Runs your SQL on the engine's connection. It commits together with the execution's progress, exactly once. */
    StepFlow<S> transactionalStep(String name, TransactionalStep<S> step);

    /** A transactional step that Guice makes for each attempt, or once if it is a singleton. */
    StepFlow<S> transactionalStep(String name, Class<? extends TransactionalStep<S>> stepType);

    /** Takes the branch if the condition holds. */
    Flow<S> when(String name, Predicate<S> condition, Branch<S> then);

    /** Takes one branch or the other. */
    Flow<S> when(String name, Predicate<S> condition, Branch<S> then, Branch<S> otherwise);

    /** Suspends the execution until a person or the deadline decides. The flow goes on here if it is approved. */
    Flow<S> approval(String name, Function<ApprovalSpec<S>, ApprovalSpec.Complete> approval);

    /**
     * Sends a message to a queue, at least once and in the execution's order. It is committed with the execution's
     * progress, which does not wait for the queue. One that the queue could never take stalls the execution.
     *
     * @param message makes an object, which is sent as JSON, or an {@link OutgoingMessage}, which is sent as it is
     */
    Flow<S> send(String name, QueueDestination destination, Function<S, ?> message);

    /** Goes on at another node, earlier or later. */
    Ending goTo(String node);

    /** Completes the execution with this outcome. */
    Ending end(String outcome);

    /** Fails the execution with this code and message. */
    Ending fail(String code, String message);
}
