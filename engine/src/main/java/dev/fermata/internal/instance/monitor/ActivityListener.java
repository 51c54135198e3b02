package dev.fermata.internal.instance.monitor;

import dev.fermata.internal.execution.transition.Change;
import java.time.Duration;

/** Hears what a node does, on the thread that does it, and so must be quick. */
public interface ActivityListener {
    /** Not called for a change in a caller's own transaction, whose fate the engine never learns. */
    void committed(Change change);

    /** The kind is "step" or "undo". */
    void stepRan(String workflow, String node, String kind, Duration time, boolean succeeded);
}
