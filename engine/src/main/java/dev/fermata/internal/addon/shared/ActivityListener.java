package dev.fermata.internal.addon.shared;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.suspension.Suspension;
import java.time.Duration;

/**
 * Is notified of what an instance does, on the thread that does it, and so must be quick. Changes in a caller's own
 * transaction are left out, since the engine never learns whether they commit. So are the start and the end of a
 * parallel branch, which has its parent's workflow and would count twice.
 */
public interface ActivityListener {
    void executionStarted(String workflow);

    void executionEnded(String workflow, ExecutionStatus status);

    void suspensionClosed(Suspension suspension);

    /** The kind is "step" or "undo". */
    void stepRan(String workflow, String node, String kind, Duration time, boolean succeeded);
}
