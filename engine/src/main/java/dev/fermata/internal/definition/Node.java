package dev.fermata.internal.definition;

import java.util.Map;

/** One named place in a graph. */
public sealed interface Node<S> permits StepNode, ConditionNode, SendNode, ApprovalNode {
    String name();

    /** The word for this kind of node in the stored shape. */
    String kind();

    /** Every edge out of the node, by its label. */
    Map<String, Exit> exits();

    /** Puts what ended this node's wait, given as JSON, into the state. */
    default S absorb(S state, String cue) {
        return state;
    }
}
