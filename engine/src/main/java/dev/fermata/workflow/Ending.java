package dev.fermata.workflow;

/** Proves to the compiler that a flow is finished. Only a {@link Flow} makes one. */
public interface Ending {}
