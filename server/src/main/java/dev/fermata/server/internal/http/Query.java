package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import com.google.common.primitives.Ints;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.page.PageRequest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.eclipse.jetty.util.MultiMap;
import org.jspecify.annotations.Nullable;

/**
 * A request's query parameters. A misspelt, repeated or malformed one is refused, or a filter would silently be lost.
 */
public final class Query {
    private static final Localizable QUERY_NOT_ENCODED = Localizable.text("http.query.notEncoded");

    private final MultiMap<String> values;

    private Query(MultiMap<String> values) {
        this.values = values;
    }

    static Query parse(@Nullable String queryString, Set<String> known) {
        MultiMap<String> values = new MultiMap<>();
        UrlParts.decode(queryString == null ? "" : queryString, QUERY_NOT_ENCODED, values::add);
        values.forEach((name, given) -> check(name, given, known));
        return new Query(values);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.getValue(name));
    }

    /** Parses a parameter, and adds its name to the message of any {@link InvalidInputException}. */
    public <T> Optional<T> value(String name, Function<String, T> parse) {
        try {
            return text(name).map(parse);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(Localizable.text("http.query.invalid", Text.quote(name), e.localizable()));
        }
    }

    public <E extends Enum<E>> Optional<E> word(String name, Class<E> type) {
        return value(name, text -> EnumNames.parse(type, text));
    }

    public Optional<Integer> number(String name) {
        return value(
                name,
                text -> Optional.ofNullable(Ints.tryParse(text.strip()))
                        .orElseThrow(() -> new InvalidInputException(
                                Localizable.text("http.query.notANumber", Text.quote(text)))));
    }

    public Optional<UUID> id(String name) {
        return value(
                name,
                text -> UrlParts.findUuid(text)
                        .orElseThrow(() ->
                                new InvalidInputException(Localizable.text("http.query.notAUuid", Text.quote(text)))));
    }

    /** Reads {@code limit} and {@code cursor}. An empty cursor is what a loop sends for its first page. */
    public PageRequest page() {
        PageRequest first = value("limit", Query::firstPage).orElseGet(PageRequest::first);
        return text("cursor")
                .filter(cursor -> !cursor.isEmpty())
                .map(first::after)
                .orElse(first);
    }

    private static PageRequest firstPage(String limit) {
        try {
            return PageRequest.first(Integer.parseInt(limit.strip()));
        } catch (NumberFormatException e) {
            throw new InvalidInputException(
                    Localizable.text("http.query.notAPageSize", Text.quote(limit), Limits.PAGE_ITEMS));
        }
    }

    private static void check(String name, List<String> given, Set<String> known) {
        if (!known.contains(name)) {
            throw new InvalidInputException(
                    known.isEmpty()
                            ? Localizable.text("http.query.noneTaken", Text.quote(name))
                            : Localizable.text("http.query.unknown", Text.quote(name), Text.suggestion(name, known)));
        }
        if (given.size() > 1) {
            throw new InvalidInputException(Localizable.text("http.query.repeated", Text.quote(name)));
        }
    }
}
