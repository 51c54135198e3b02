package dev.fermata.internal.store;

import dev.fermata.error.FermataException;

/** The database refused an operation. The driver's message, which may hold row values, are only in the cause. */
public class StoreException extends FermataException {
    private static final long serialVersionUID = 1L;

    public StoreException(String message, Throwable cause) {
        super(message, cause);
    }
}
