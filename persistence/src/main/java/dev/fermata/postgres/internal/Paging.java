package dev.fermata.postgres.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.store.Slice;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.sql.Database;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jooq.Condition;
import org.jooq.Cursor;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.impl.DSL;

/**
 * Reads one kind of list a page at a time.
 *
 * @param list goes into the cursor, so that one list refuses another's
 * @param size roughly how much memory an item takes
 * @param position an item's place in the list's order, as text
 */
record Paging<T>(String list, Function<Record, T> item, ToIntFunction<T> size, Function<T, String> position) {
    /** Rows come from the server this many at a time, so that a page of large ones can stop early. */
    private static final int FETCH_SIZE = 32;

    /** The condition for what comes after the request's cursor. */
    Condition after(PageRequest page, Function<String, Condition> afterPosition) {
        if (page.cursor().isEmpty()) {
            return DSL.noCondition();
        }
        String cursor = page.cursor().get();
        try {
            String decoded = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
            if (decoded.startsWith(list + " ")) {
                return afterPosition.apply(decoded.substring(list.length() + 1));
            }
        } catch (RuntimeException ignored) {
            // Whatever is wrong with it, the answer is the same.
        }
        throw new InvalidInputException(
                "The cursor " + Text.quote(cursor) + " is not the \"next\" of a page of " + list + ".");
    }

    /** Runs the query, which is told how many rows to ask for. */
    Slice<T> read(Database database, PageRequest page, IntFunction<Select<?>> query) {
        // The driver fetches in pieces only within a transaction.
        return database.reading(sql -> {
            Select<?> select = query.apply(page.limit() + 1);
            select.attach(sql.configuration());
            List<T> items = new ArrayList<>();
            try (Cursor<?> rows = select.fetchSize(FETCH_SIZE).fetchLazy()) {
                for (long bytes = 0; rows.hasNext() && items.size() < page.limit() && bytes < Limits.BATCH_BYTES; ) {
                    T next = item.apply(rows.fetchNext());
                    items.add(next);
                    bytes += size.applyAsInt(next);
                }
                return new Slice<>(
                        List.copyOf(items),
                        rows.hasNext() ? Optional.of(cursorAt(items.get(items.size() - 1))) : Optional.empty());
            }
        });
    }

    private String cursorAt(T last) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((list + " " + position.apply(last)).getBytes(UTF_8));
    }
}
