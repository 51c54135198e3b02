package dev.fermata.error;

/** Text that should be JSON is not. Nothing was stored. */
public final class MalformedJsonException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    public MalformedJsonException(String message) {
        super(message);
    }

    public MalformedJsonException(Localizable message) {
        super(message);
    }
}
