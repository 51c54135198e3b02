package dev.fermata.internal.json;

import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;

/**
 * A row has a field or an enum value that this release does not know. It may be a rule, so the row is left unchanged,
 * and lists skip it.
 */
public final class UnreadableRowException extends FermataException {
    private static final long serialVersionUID = 1L;

    public UnreadableRowException(InvalidInputException reason) {
        super("What is stored cannot be read, and may be from a newer release. " + reason.getMessage(), reason);
    }
}
