package dev.fermata.server.internal.wire;

import dev.fermata.page.Page;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A page whose items the server has filtered or converted. */
public record ListPage<T>(List<T> items, Optional<String> next) implements Page<T> {
    public static <S, T> Page<T> map(Page<S> page, Function<S, T> mapper) {
        return new ListPage<>(page.items().stream().map(mapper).toList(), page.next());
    }
}
