package dev.fermata.error;

/** The actor may not do this. Nothing was changed. */
public class NotAllowedException extends FermataException {
    private static final long serialVersionUID = 1L;

    public NotAllowedException(String message) {
        super(message);
    }

    public NotAllowedException(Localizable message) {
        super(message);
    }
}
