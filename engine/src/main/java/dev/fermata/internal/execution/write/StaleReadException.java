package dev.fermata.internal.execution.write;

/** Rolls back a {@link WritePath#commit} from within its extra writes, because what the job had read has changed. */
public final class StaleReadException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
