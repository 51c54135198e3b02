package dev.fermata.server.internal.oidc;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a token or the user-info endpoint says. A claim's name may be a path with dots. */
record Claims(Map<?, ?> values) {
    static final Claims NONE = new Claims(Map.of());

    boolean has(String name) {
        return find(values, name) != null;
    }

    /** Whether it is there and is not the empty string, which some providers send for a value that is not set. */
    boolean hasValue(String name) {
        return has(name) && !is(name, "");
    }

    /** Providers write truth values with and without quotes, so this compares them as text. */
    boolean is(String name, String value) {
        return has(name) && String.valueOf(find(values, name)).equals(value);
    }

    /** The claim if it is a string, and else the empty one. */
    String textOrEmpty(String name) {
        return find(values, name) instanceof String text ? text : "";
    }

    String text(String name) {
        List<String> all = texts(name);
        if (all.size() != 1) {
            throw new InvalidInputException("The token must have one value in the claim " + Text.quote(name) + ".");
        }
        return all.get(0);
    }

    /** Providers write a list of one as a plain string. */
    List<String> texts(String name) {
        Object value = find(values, name);
        List<?> all =
                value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
        if (!all.stream().allMatch(item -> item instanceof String || item instanceof Long)) {
            throw new InvalidInputException(
                    "The claim " + Text.quote(name) + " must be a string or a list of strings.");
        }
        return all.stream().map(String::valueOf).toList();
    }

    /** The whole name comes first, since one such as {@code https://example.com/groups} has dots of its own. */
    private static @Nullable Object find(Map<?, ?> claims, String name) {
        int dot = name.indexOf('.');
        if (claims.containsKey(name) || dot < 0) {
            return claims.get(name);
        }
        return claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner
                ? find(inner, name.substring(dot + 1))
                : null;
    }
}
