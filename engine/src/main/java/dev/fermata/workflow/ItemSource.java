package dev.fermata.workflow;

import org.jspecify.annotations.Nullable;

/** Where a batch reads its items. A page may be read again after a crash, but its items are taken once. */
@FunctionalInterface
public interface ItemSource<S, I> {
    /**
     * Reads one page.
     *
     * @param cursor what the page before gave to {@link ItemPage#of}; null for the first page
     * @throws Exception to be asked again under {@link RetryPolicy#standard}
     */
    ItemPage<I> read(S state, @Nullable String cursor) throws Exception;
}
