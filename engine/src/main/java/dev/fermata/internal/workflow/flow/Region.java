package dev.fermata.internal.workflow.flow;

import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.ParallelNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a graph that one execution traverses: the whole workflow, or one parallel branch.
 *
 * <p>A branch is a child execution, so it cannot follow an edge that leads out of it. It completes with an outcome that
 * encodes the edge, and its parent follows the edge. That is a detour.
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

    /** A branch within this region. Edges that leave it are added to the map. */
    Region branch(Map<String, Exit> branchDetours) {
        return new Region(this, branchDetours);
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

    Exit goTo(String node, Region target) {
        if (outer == null || equals(target)) {
            return new Exit.To(node);
        }
        String outcome = ParallelNode.goingTo(node);
        detours.put(outcome, outer.goTo(node, target));
        return new Exit.End(outcome);
    }
}
