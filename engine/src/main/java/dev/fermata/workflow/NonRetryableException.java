package dev.fermata.workflow;

import dev.fermata.error.FermataException;
import org.jspecify.annotations.Nullable;

/** Thrown by a step to say that another attempt cannot help. The failure path is taken, or the execution fails. */
public class NonRetryableException extends FermataException {
    private static final long serialVersionUID = 1L;

    public NonRetryableException(String message) {
        super(message);
    }

    public NonRetryableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
