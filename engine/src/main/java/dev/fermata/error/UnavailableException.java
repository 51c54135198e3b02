package dev.fermata.error;

import org.jspecify.annotations.Nullable;

/**
 * The database is away, the execution stayed locked for too long, or the engine is closed.
 *
 * <p>The call may or may not have committed. Repeating it is safe, except for a start without a key.
 */
public final class UnavailableException extends FermataException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public UnavailableException(Localizable message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
