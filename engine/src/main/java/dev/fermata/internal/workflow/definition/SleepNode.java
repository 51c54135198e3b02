package dev.fermata.internal.workflow.definition;

import dev.fermata.suspension.Expiry;
import java.util.function.Function;

/** Waits for a duration or until an instant. */
public record SleepNode<S>(String name, Function<S, Expiry> until, Exit next) implements Node<S> {

    @Override
    public NodeKind kind() {
        return NodeKind.SLEEP;
    }

    @Override
    public Exits exits() {
        return Exits.next(next);
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.NONE;
    }
}
