package dev.fermata.error;

import org.jspecify.annotations.Nullable;

/** The base of every exception that Fermata throws. Its message is safe to show to the caller. */
public class FermataException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public FermataException(String message) {
        super(message);
    }

    public FermataException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
