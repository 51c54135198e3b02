package dev.fermata.internal.workflow.definition;

import dev.fermata.suspension.Expiry;
import java.util.Map;
import java.util.function.Function;

/** Waits for a time. */
public record SleepNode<S>(String name, Function<S, Expiry> until, Exit next) implements Node<S> {
    @Override
    public String kind() {
        return "sleep";
    }

    @Override
    public Map<String, Exit> exits() {
        return Map.of("next", next);
    }
}
