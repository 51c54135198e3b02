package dev.fermata.internal.execution.worker;

import dev.fermata.error.FermataException;

/** A state that cannot be read or stored. A retry would not help. */
final class InvalidStateException extends FermataException {
    private static final long serialVersionUID = 1L;

    InvalidStateException(String message) {
        super(message);
    }
}
