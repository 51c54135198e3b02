package dev.fermata.version;

/** One version of a workflow, as it stood when it was read. */
public interface WorkflowVersion {
    String workflow();

    int version();

    /**
     * How many of this tenant's executions need it and have not ended: those that are on it, children too, and those
     * that may have to undo a child which completed on it.
     */
    long liveExecutions();

    /** Whether a running instance with workers holds it. An instance that was killed counts until its lease expires. */
    boolean isHeld();

    /** Whether it has live executions and no instance to run their steps. They wait until one starts. */
    default boolean isStranded() {
        return liveExecutions() > 0 && !isHeld();
    }
}
