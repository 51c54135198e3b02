package dev.fermata.error;

/** A state or a payload is over its size limit. Nothing was stored. */
public final class TooLargeException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    public TooLargeException(String message) {
        super(message);
    }

    public TooLargeException(Localizable message) {
        super(message);
    }
}
