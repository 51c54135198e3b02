package dev.fermata.internal.workflow.definition;

import java.util.Map;
import java.util.function.Predicate;

/** Chooses one of two edges by the state. */
public record ConditionNode<S>(String name, Predicate<S> condition, Exit yes, Exit no) implements Node<S> {
    public Exit exitFor(S state) {
        return condition.test(state) ? yes : no;
    }

    @Override
    public String kind() {
        return "condition";
    }

    @Override
    public Map<String, Exit> exits() {
        return Map.of("yes", yes, "no", no);
    }
}
