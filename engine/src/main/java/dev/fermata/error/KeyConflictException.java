package dev.fermata.error;

import static dev.fermata.error.Localizable.text;

/** The key belongs to an execution with other input, to one that the initiator may not read, or to an erased one. */
public final class KeyConflictException extends FermataException {
    private static final long serialVersionUID = 1L;

    private final boolean erased;

    public KeyConflictException() {
        this(text("error.keyInUse"));
    }

    /** For a name that serves as a key, such as a schedule's. */
    public KeyConflictException(String message) {
        super(message);
        this.erased = false;
    }

    public KeyConflictException(Localizable message) {
        this(message, false);
    }

    private KeyConflictException(Localizable message, boolean erased) {
        super(message);
        this.erased = erased;
    }

    /** For the key of an erased execution. */
    public static KeyConflictException ofErased() {
        return new KeyConflictException(text("error.keyErased"), true);
    }

    /** Whether the key's execution was erased. Its input is gone, so the request may have been an exact repeat. */
    public boolean isErased() {
        return erased;
    }
}
