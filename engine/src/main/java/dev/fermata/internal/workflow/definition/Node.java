package dev.fermata.internal.workflow.definition;

import static com.google.common.collect.Iterables.getOnlyElement;
import static java.util.Objects.requireNonNull;

/**
 * One named place in a workflow's graph.
 *
 * <p>To add a kind of node, write its record, give it a {@link NodeKind} of its own, and add a method to {@code Flow}.
 * Code that depends on the kind switches over {@link #kind} without a default, so the compiler lists the rest.
 */
public sealed interface Node<S>
        permits StepNode, ConditionNode, SendNode, ApprovalNode, SignalNode, SleepNode, JoinNode, BatchNode {
    String name();

    NodeKind kind();

    Exits exits();

    Dependencies dependencies();

    /** The detail that is stored beside its kind. */
    default String subject() {
        return switch (kind().subject) {
            case SIGNAL ->
                requireNonNull(getOnlyElement(dependencies().signals())).name();
            case WORKFLOW ->
                requireNonNull(getOnlyElement(dependencies().workflows())).name();
            case UNDO, OTHER -> "";
        };
    }
}
