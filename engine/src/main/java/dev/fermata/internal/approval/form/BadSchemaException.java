package dev.fermata.internal.approval.form;

import dev.fermata.error.FermataException;
import dev.fermata.error.Localizable;

/** Why a schema is refused, as the rest of a sentence that begins with the schema's name. */
final class BadSchemaException extends FermataException {
    private static final long serialVersionUID = 1L;

    BadSchemaException(Localizable reason) {
        super(reason);
    }
}
