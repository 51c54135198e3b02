package dev.fermata.internal.transition;

/** An item of a batch, with the state that its child starts from. */
public record ItemRow(int pass, int position, String state) {}
