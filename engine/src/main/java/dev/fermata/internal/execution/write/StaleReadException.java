package dev.fermata.internal.execution.write;

/**
 * Thrown by the extra writes of a {@link WritePath#commit} to roll it back, because what the job had read has since
 * changed.
 */
public final class StaleReadException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
