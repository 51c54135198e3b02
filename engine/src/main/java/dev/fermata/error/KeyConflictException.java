package dev.fermata.error;

/** The key belongs to an execution with other input, to one that the initiator may not read, or to an erased one. */
public final class KeyConflictException extends FermataException {
    private static final long serialVersionUID = 1L;

    private final boolean erased;

    public KeyConflictException() {
        this("The key is already in use. Repeat the first request exactly, or choose another key.");
    }

    /** For a name that serves as a key, such as a schedule's. */
    public KeyConflictException(String message) {
        this(message, false);
    }

    private KeyConflictException(String message, boolean erased) {
        super(message);
        this.erased = erased;
    }

    /** For the key of an erased execution. */
    public static KeyConflictException ofErased() {
        return new KeyConflictException(
                "The key belongs to an execution that has ended and was erased. If this repeats its request, there is"
                        + " nothing left to do. Only new work needs another key.",
                true);
    }

    /** Whether the key's execution was erased. Its input is gone, so the request may have been an exact repeat. */
    public boolean isErased() {
        return erased;
    }
}
