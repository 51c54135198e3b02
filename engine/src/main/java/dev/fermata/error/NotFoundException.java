package dev.fermata.error;

import static dev.fermata.error.Localizable.text;

/** The tenant has nothing with this id. What another tenant owns is not found either. */
public final class NotFoundException extends FermataException {
    private static final long serialVersionUID = 1L;

    /** Names what was looked for, such as {@code "execution"} and its id. */
    public NotFoundException(String kind, Object id) {
        super(text("error.notFound", kind, id));
    }

    public NotFoundException(Localizable message) {
        super(message);
    }
}
