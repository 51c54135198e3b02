package dev.fermata.internal.approval.form;

/** Why a schema is refused, as the rest of a sentence that begins with the schema's name. */
final class BadSchemaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadSchemaException(String reason) {
        super(reason);
    }
}
