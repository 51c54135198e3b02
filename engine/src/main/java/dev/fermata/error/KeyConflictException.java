package dev.fermata.error;

/** The key belongs to an execution with other input, or to one that the initiator may not read. */
public final class KeyConflictException extends FermataException {
    private static final long serialVersionUID = 1L;

    public KeyConflictException() {
        super("The key is already in use. Repeat the first request exactly, or choose another key.");
    }

    /** For a name that serves as a key, such as a schedule's. */
    public KeyConflictException(String message) {
        super(message);
    }
}
