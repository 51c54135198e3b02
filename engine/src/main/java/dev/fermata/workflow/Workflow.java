package dev.fermata.workflow;

import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.internal.workflow.flow.FlowCompiler;
import java.util.function.BiFunction;

/**
 * A named, versioned graph of nodes over one state, which is stored as JSON. Immutable.
 *
 * <p>Nothing is replayed, so step code has no determinism rules, and may change within a version. A change to the
 * nodes or their order needs a new version.
 *
 * @param <S> the state, usually a record
 */
public interface Workflow<S> {
    /**
     * Defines a workflow.
     *
     * @throws InvalidWorkflowException with every problem that the graph has, or if the state or a signal has a field
     *     that is not data
     */
    static <S> Workflow<S> define(String name, int version, Class<S> stateType, Route<S> flow) {
        return FlowCompiler.compile(name, version, stateType, flow);
    }

    String name();

    int version();

    Class<S> stateType();

    /** Its graph, to draw or to export. */
    Diagram diagram();

    /**
     * A copy of this workflow that actors with the role may also start {@linkplain StartRequest#fromInput from input},
     * as REST does. The input has a type of its own so that a requester cannot name their approver or fill in the
     * decision.
     *
     * @param toState makes the state; it may refuse the input with an {@link IllegalArgumentException}
     */
    <I> Workflow<S> startableBy(Role role, Class<I> inputType, BiFunction<I, Actor, S> toState);

    /** Like {@link #startableBy(Role, Class, BiFunction)}, for these users and groups, and for admins. */
    <I> Workflow<S> startableBy(Assignees people, Class<I> inputType, BiFunction<I, Actor, S> toState);

    /**
     * A copy of this workflow, of which each instance runs at most this many steps at once, so that it cannot take
     * every worker. Executions that wait do not count.
     */
    Workflow<S> withConcurrency(int limit);
}
