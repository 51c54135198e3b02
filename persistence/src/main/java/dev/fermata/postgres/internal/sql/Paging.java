package dev.fermata.postgres.internal.sql;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.UnreadableRowException;
import dev.fermata.internal.store.ReadBudget;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.page.PageRequest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jooq.Condition;
import org.jooq.Cursor;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads one kind of list a page at a time.
 *
 * @param list goes into the cursor, so that one list refuses another's
 * @param position a row's place in the list's order, as text
 */
public record Paging<T>(String list, Function<Record, T> item, Function<Record, String> position) {
    private static final Logger LOG = LoggerFactory.getLogger(Paging.class);

    /** Rows come from the server this many at a time, so that it stops soon after a page that ends early. */
    private static final int FETCH_SIZE = 128;

    /**
     * A page of up to this many bytes is read without a memory reservation. The pool bounds how many are read at once.
     */
    private static final int SMALL_PAGE_BYTES = Limits.BATCH_BYTES / 8;

    /** The condition for what comes after the request's cursor. */
    public Condition after(PageRequest page, Function<String, Condition> afterPosition) {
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
            // Every malformed cursor gets the same error.
        }
        throw new InvalidInputException(text("store.cursor", Text.quote(cursor), list));
    }

    /**
     * Runs the query, which is given the number of rows to select. A row that cannot be read, as a newer release may
     * have written it, is logged and left out, so that it does not hide the others.
     */
    public ResultPage<T> read(Database database, PageRequest page, IntFunction<Select<?>> query) {
        return read(database, page, query, this::ifReadable);
    }

    /** Like {@link #read}, for a reader who must not miss anything. A row that cannot be read fails the page. */
    public ResultPage<T> readAll(Database database, PageRequest page, IntFunction<Select<?>> query) {
        return read(database, page, query, item.andThen(Optional::of));
    }

    private Optional<T> ifReadable(Record row) {
        try {
            return Optional.of(item.apply(row));
        } catch (UnreadableRowException | InvalidInputException e) {
            LOG.warn("A page of {} leaves out {}, which cannot be read.", list, Text.quote(position.apply(row)), e);
            return Optional.empty();
        }
    }

    private ResultPage<T> read(
            Database database, PageRequest page, IntFunction<Select<?>> query, Function<Record, Optional<T>> reader) {
        // No connection is held during the wait for memory.
        return fetch(database, page, new BoundedQuery(query.apply(page.limit() + 1), SMALL_PAGE_BYTES, false), reader)
                .orElseGet(() -> ReadBudget.read(
                        Limits.BATCH_BYTES,
                        () -> fetch(
                                        database,
                                        page,
                                        new BoundedQuery(query.apply(page.limit() + 1), Limits.BATCH_BYTES, true),
                                        reader)
                                .orElseThrow()));
    }

    /** Empty if the page is larger than the query allows, and may not end early. */
    private Optional<ResultPage<T>> fetch(
            Database database, PageRequest page, BoundedQuery query, Function<Record, Optional<T>> reader) {
        // The driver fetches in pieces only within a transaction.
        return database.reading(sql -> {
            List<T> items = new ArrayList<>();
            try (Cursor<Record> rows = query.in(sql).fetchSize(FETCH_SIZE).fetchLazy()) {
                Record last = null;
                for (int count = 0; rows.hasNext(); count++) {
                    Record row = rows.fetchNext();
                    if (count < page.limit() && BoundedQuery.fits(row)) {
                        reader.apply(row).ifPresent(items::add);
                        last = row;
                    } else if (count == page.limit() || query.mayEndEarly()) {
                        return Optional.of(
                                new ResultPage<>(List.copyOf(items), Optional.of(cursorAt(requireNonNull(last)))));
                    } else {
                        return Optional.empty();
                    }
                }
                return Optional.of(new ResultPage<>(List.copyOf(items), Optional.empty()));
            }
        });
    }

    private String cursorAt(Record last) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((list + " " + position.apply(last)).getBytes(UTF_8));
    }
}
