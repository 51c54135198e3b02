package dev.fermata.workflow;

/** Shows the compiler that a flow is finished. Only a {@link Flow} makes one. */
public interface Ending {}
