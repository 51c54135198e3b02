package dev.fermata.internal.approval.ballot;

import static java.util.Objects.requireNonNull;

/** Why an action on a suspension is not taken. It is an answer, not a fault, so it has no stack trace. */
public final class Denial extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** The actor has no vote here, unless they stand in for someone. */
        NOT_ASKED,
        NOT_ALLOWED,
        EXCLUDED,
        INVALID,
        /** The decision has or needs answers or edits, which must be checked first. */
        UNCHECKED,
        STALE_VIEW,
        CLAIMED,
        ALREADY_DECIDED
    }

    private final Kind kind;

    public Denial(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public static void require(boolean condition, Kind kind, String message) {
        if (!condition) {
            throw new Denial(kind, message);
        }
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
