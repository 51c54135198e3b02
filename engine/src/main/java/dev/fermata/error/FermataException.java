package dev.fermata.error;

import org.jspecify.annotations.Nullable;

/** The base of every exception that Fermata throws. Its message is safe to show to the caller. */
public class FermataException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Localizable localizable;

    public FermataException(String message) {
        super(message);
        this.localizable = null;
    }

    public FermataException(String message, @Nullable Throwable cause) {
        super(message, cause);
        this.localizable = null;
    }

    public FermataException(Localizable message) {
        super(message.toString());
        this.localizable = message;
    }

    public FermataException(Localizable message, @Nullable Throwable cause) {
        super(message.toString(), cause);
        this.localizable = message;
    }

    /** The message as a code with arguments. One that was given as plain text has the code {@code error.plain}. */
    public Localizable localizable() {
        return localizable == null ? Localizable.text("error.plain", getMessage()) : localizable;
    }
}
