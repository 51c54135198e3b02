package dev.fermata.workflow;

/** Writes a flow that rejoins the one around it, unless it ends, fails or goes to another node. */
@FunctionalInterface
public interface Branch<S> {
    void write(Flow<S> flow);
}
