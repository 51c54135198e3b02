package dev.fermata.internal.workflow.definition;

import java.util.Map;
import java.util.Optional;

/** One named place in a graph. */
public sealed interface Node<S>
        permits StepNode, ConditionNode, SendNode, ApprovalNode, SignalNode, SleepNode, JoinNode, BatchNode {
    String name();

    /** The word for this kind of node in the stored shape. */
    String kind();

    /** What else about it belongs to the stored shape, such as the name of a signal or of a child workflow. */
    default String subject() {
        return "";
    }

    /** The other workflow that it runs. */
    default Optional<Definition<?>> childDefinition() {
        return Optional.empty();
    }

    /** Every edge out of the node, by its label. */
    Map<String, Exit> exits();

    /** Puts what ended this node's wait, given as JSON, into the state. */
    default S absorb(S state, String cue) {
        return state;
    }
}
