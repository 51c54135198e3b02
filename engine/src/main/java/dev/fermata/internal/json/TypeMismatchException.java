package dev.fermata.internal.json;

import com.fasterxml.jackson.databind.JsonMappingException;

/** JSON that does not fit its class. Jackson adds the path, and the message continues a sentence about that field. */
final class TypeMismatchException extends JsonMappingException {
    private static final long serialVersionUID = 1L;

    TypeMismatchException(String predicate) {
        super(null, predicate);
    }

    TypeMismatchException(String field, String predicate) {
        this(predicate);
        prependPath(null, field);
    }
}
