package dev.fermata.error;

/** A value breaks a rule, which the message names. Nothing was stored. */
public class InvalidInputException extends FermataException {
    private static final long serialVersionUID = 1L;

    public InvalidInputException(String message) {
        super(message);
    }

    public InvalidInputException(Localizable message) {
        super(message);
    }
}
