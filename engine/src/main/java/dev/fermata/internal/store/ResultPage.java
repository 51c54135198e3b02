package dev.fermata.internal.store;

import dev.fermata.page.Page;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The one implementation of {@link Page}. */
public record ResultPage<T>(List<T> items, Optional<String> next) implements Page<T> {
    public <R> ResultPage<R> map(Function<T, R> mapper) {
        return new ResultPage<>(items.stream().map(mapper).toList(), next);
    }
}
