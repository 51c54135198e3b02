package dev.fermata.internal.workflow.flow;

import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.ParallelNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a graph that one execution walks: the whole workflow, or one parallel branch.
 *
 * <p>A branch is a child execution, so it cannot itself follow an edge that leads out of it. It completes with an
 * outcome that stands for that edge, and its parent follows the edge.
 */
final class Region {
    private final @Nullable Region outer;
    private final Map<String, Exit> detours;

    private Region(@Nullable Region outer, Map<String, Exit> detours) {
        this.outer = outer;
        this.detours = detours;
    }

    static Region whole() {
        return new Region(null, Map.of());
    }

    /** A branch within this region, which puts its ways out into the map. */
    Region branch(Map<String, Exit> detoursOfItsNode) {
        return new Region(this, detoursOfItsNode);
    }

    boolean isBranch() {
        return outer != null;
    }

    boolean isWithin(Region other) {
        return equals(other) || (outer != null && outer.isWithin(other));
    }

    Exit end(String outcome) {
        if (outer != null) {
            detours.put(outcome, outer.end(outcome));
        }
        return new Exit.End(outcome);
    }

    Exit goTo(String node, Region ofNode) {
        if (outer == null || equals(ofNode)) {
            return new Exit.To(node);
        }
        String outcome = ParallelNode.goingTo(node);
        detours.put(outcome, outer.goTo(node, ofNode));
        return new Exit.End(outcome);
    }
}
