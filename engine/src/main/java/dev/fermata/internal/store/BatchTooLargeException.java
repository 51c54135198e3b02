package dev.fermata.internal.store;

import java.util.function.Supplier;

/** The rows of a batch are over its memory budget. Nothing was changed, and each half can be tried. */
public final class BatchTooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Supplier<TransitionStore.Locked> whole;

    public BatchTooLargeException(Supplier<TransitionStore.Locked> whole) {
        super(null, null, false, false);
        this.whole = whole;
    }

    /** For a batch that cannot be halved, while its transaction is still open. */
    public TransitionStore.Locked lockAnyway() {
        return whole.get();
    }
}
