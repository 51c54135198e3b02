package dev.fermata.samples.expense;

/** What the money is for. It sets the limits, and what happens if no reviewer answers. */
public enum Kind {
    TRAVEL,
    MEALS,
    EQUIPMENT
}
