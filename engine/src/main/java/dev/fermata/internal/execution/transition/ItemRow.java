package dev.fermata.internal.execution.transition;

/** An item of a batch, with the state that its child starts from, and whether it has failed before. */
public record ItemRow(int pass, int position, String state, boolean rerun) {}
