package dev.fermata.internal.workflow.definition;

import java.util.Map;
import java.util.function.Predicate;

/** Chooses one of two edges by testing the state. */
public record ConditionNode<S>(String name, Predicate<S> condition, Exit yes, Exit no) implements Node<S> {
    public Exit exitFor(S state) {
        return condition.test(state) ? yes : no;
    }

    @Override
    public NodeKind kind() {
        return NodeKind.CONDITION;
    }

    @Override
    public Exits exits() {
        return Exits.of(Map.of("yes", yes, "no", no));
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.NONE;
    }
}
