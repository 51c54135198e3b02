package dev.fermata.internal.approval.ballot;

import dev.fermata.error.Localizable;

/** Why an action on a suspension is refused. This is an expected result and not an error, so it has no stack trace. */
public final class Denial extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** The actor has no vote here, unless they are someone's substitute. */
        NOT_ASKED,
        NOT_ALLOWED,
        EXCLUDED,
        INVALID,
        /** The decision has or needs answers or edits, which must be validated first. */
        UNCHECKED,
        STALE_VIEW,
        CLAIMED,
        ALREADY_DECIDED
    }

    private final Kind kind;
    private final transient Localizable reason;

    public Denial(Kind kind, Localizable reason) {
        super(null, null, false, false);
        this.kind = kind;
        this.reason = reason;
    }

    public Kind kind() {
        return kind;
    }

    public Localizable localizable() {
        return reason;
    }

    @Override
    public String getMessage() {
        return reason.toString();
    }
}
