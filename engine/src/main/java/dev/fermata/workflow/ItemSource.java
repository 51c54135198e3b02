package dev.fermata.workflow;

import org.jspecify.annotations.Nullable;

/** Where a batch reads its items. A page may be read again after a crash, but its items are added only once. */
@FunctionalInterface
public interface ItemSource<S, I> {
    /**
     * Reads one page.
     *
     * @param cursor what the previous page passed to {@link ItemPage#of}; null for the first page
     * @throws Exception to be called again under {@link RetryPolicy#standard}
     */
    ItemPage<I> read(S state, @Nullable String cursor) throws Exception;
}
