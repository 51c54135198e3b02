package dev.fermata.workflow;

/** Writes a flow that never rejoins: it ends, fails, or goes to another node. */
@FunctionalInterface
public interface Route<S> {
    /** Adds the nodes. It is called once, when the workflow is defined. */
    Ending write(Flow<S> flow);
}
