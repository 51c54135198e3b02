package dev.fermata.internal.workflow.definition;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The edges out of one node, by label.
 *
 * @param normal those that an execution can take while all goes well
 * @param exceptional those that it takes after a rejection, a return, a timeout or a failure
 */
public record Exits(Map<String, Exit> normal, Map<String, Exit> exceptional) {
    static Exits of(Map<String, Exit> normal) {
        return new Exits(normal, Map.of());
    }

    static Exits next(Exit next) {
        return of(Map.of("next", next));
    }

    /** Adds an exceptional edge, unless the exit is null. */
    Exits orElse(String label, @Nullable Exit exit) {
        if (exit == null) {
            return this;
        }
        Map<String, Exit> more = new HashMap<>(exceptional);
        more.put(label, exit);
        return new Exits(normal, more);
    }

    /** Sorted, because a version's fingerprint depends on the order. */
    public SortedMap<String, Exit> all() {
        SortedMap<String, Exit> all = new TreeMap<>(normal);
        all.putAll(exceptional);
        return all;
    }
}
