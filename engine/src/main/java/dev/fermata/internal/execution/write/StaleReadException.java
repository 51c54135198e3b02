package dev.fermata.internal.execution.write;

/** Rolls back a commit from its writes alongside, because what its job had read has since been changed by another. */
public final class StaleReadException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
