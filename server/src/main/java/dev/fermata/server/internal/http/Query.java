package dev.fermata.server.internal.http;

import com.google.common.primitives.Ints;
import dev.fermata.error.InvalidInputException;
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

/** A request's query parameters. One that is misspelt, repeated or garbled is refused: it must not drop a filter. */
public final class Query {
    private final MultiMap<String> values;

    private Query(MultiMap<String> values) {
        this.values = values;
    }

    static Query parse(@Nullable String queryString, Set<String> known) {
        MultiMap<String> values = new MultiMap<>();
        UrlParts.decode("The query", queryString == null ? "" : queryString, values::add);
        values.forEach((name, given) -> check(name, given, known));
        return new Query(values);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.getValue(name));
    }

    /** Reads a parameter with a function that throws {@link InvalidInputException}, and adds its name to the message. */
    public <T> Optional<T> value(String name, Function<String, T> parse) {
        try {
            return text(name).map(parse);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(subject(name) + " is not valid: " + e.getMessage());
        }
    }

    public <E extends Enum<E>> Optional<E> word(String name, Class<E> type) {
        return value(name, text -> EnumNames.parse(type, text));
    }

    public Optional<Integer> number(String name) {
        return value(
                name,
                text -> Optional.ofNullable(Ints.tryParse(text.strip()))
                        .orElseThrow(() -> new InvalidInputException(Text.quote(text) + " is not a whole number.")));
    }

    public Optional<UUID> id(String name) {
        return value(
                name,
                text -> UrlParts.findUuid(text)
                        .orElseThrow(() -> new InvalidInputException(Text.quote(text) + " is not a UUID.")));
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
                    Text.quote(limit) + " is not a whole number between 1 and " + Limits.PAGE_ITEMS + ".");
        }
    }

    private static void check(String name, List<String> given, Set<String> known) {
        if (!known.contains(name)) {
            String advice = known.isEmpty() ? " This route takes none." : Text.didYouMean(name, known);
            throw new InvalidInputException(subject(name) + " is not known." + advice);
        }
        if (given.size() > 1) {
            throw new InvalidInputException(subject(name) + " is given more than once.");
        }
    }

    private static String subject(String name) {
        return "The query parameter " + Text.quote(name);
    }
}
