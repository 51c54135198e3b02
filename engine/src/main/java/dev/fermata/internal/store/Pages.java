package dev.fermata.internal.store;

import com.google.common.collect.AbstractIterator;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Iterates over a whole list, holding one page at a time. */
public record Pages<T>(Function<PageRequest, Page<T>> read) implements Iterable<T> {
    private static final PageRequest FIRST = PageRequest.first(Limits.PAGE_ITEMS);

    @Override
    public Iterator<T> iterator() {
        return new AbstractIterator<>() {
            private Page<T> page = read.apply(FIRST);
            private Iterator<T> items = page.items().iterator();

            @Override
            protected @Nullable T computeNext() {
                while (!items.hasNext() && page.next().isPresent()) {
                    page = read.apply(FIRST.after(page.next().get()));
                    items = page.items().iterator();
                }
                return items.hasNext() ? items.next() : endOfData();
            }
        };
    }
}
