package dev.fermata.page;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which page to read. Immutable. */
public final class PageRequest {
    private final int limit;
    private final @Nullable String cursor;

    private PageRequest(int limit, @Nullable String cursor) {
        this.limit = limit;
        this.cursor = cursor;
    }

    /** The first page, of at most 100 items. */
    public static PageRequest first() {
        return first(100);
    }

    /**
     * The first page, of at most this many items.
     *
     * @throws InvalidInputException unless the limit is between 1 and 1,000
     */
    public static PageRequest first(int limit) {
        return new PageRequest(Checks.range("limit", limit, 1, Limits.PAGE_ITEMS), null);
    }

    /** The page of the same size that a {@link Page#next} cursor points to. */
    public PageRequest after(String cursor) {
        return new PageRequest(limit, requireNonNull(cursor, "cursor"));
    }

    public int limit() {
        return limit;
    }

    public Optional<String> cursor() {
        return Optional.ofNullable(cursor);
    }
}
