package dev.fermata.internal.store;

/** A transaction met a lock timeout or a deadlock. It did not commit, and may be tried again. */
public final class ContentionException extends StoreException {
    private static final long serialVersionUID = 1L;

    public ContentionException(Throwable cause) {
        super("Another transaction was in the way.", cause);
    }
}
