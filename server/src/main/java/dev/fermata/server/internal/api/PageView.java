package dev.fermata.server.internal.api;

import dev.fermata.page.Page;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

record PageView<V>(List<V> items, @Nullable String next) {
    static <T, V> PageView<V> of(Page<T> page, Function<T, V> view) {
        return new PageView<>(
                page.items().stream().map(view).toList(), page.next().orElse(null));
    }
}
