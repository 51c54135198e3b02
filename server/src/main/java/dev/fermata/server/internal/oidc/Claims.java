package dev.fermata.server.internal.oidc;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The claims of a token or of the user-info endpoint. A claim's name may be a dotted path. */
record Claims(Map<?, ?> values) {
    static final Claims NONE = new Claims(Map.of());

    boolean has(String name) {
        return find(values, name) != null;
    }

    /** Whether the claim is present and not the empty string, which some providers send for an unset value. */
    boolean hasValue(String name) {
        return has(name) && !is(name, "");
    }

    /** Providers write booleans with and without quotes, so this compares them as text. */
    boolean is(String name, String value) {
        return has(name) && String.valueOf(find(values, name)).equals(value);
    }

    String textOrEmpty(String name) {
        return find(values, name) instanceof String text ? text : "";
    }

    String text(String name) {
        List<String> all = texts(name);
        if (all.size() != 1) {
            throw new InvalidInputException(Localizable.text("oidc.claim.notSingle", Text.quote(name)));
        }
        return all.get(0);
    }

    /** Providers write a list of one as a plain string. */
    List<String> texts(String name) {
        Object value = find(values, name);
        List<?> all =
                value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
        if (!all.stream().allMatch(item -> item instanceof String || item instanceof Long)) {
            throw new InvalidInputException(Localizable.text("oidc.claim.notText", Text.quote(name)));
        }
        return all.stream().map(String::valueOf).toList();
    }

    /** Tries the whole name first, because one such as {@code https://example.com/groups} has dots of its own. */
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
