package dev.fermata.workflow;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Progress;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Up to 1,000 of a batch's items, each of at most 32 KiB as JSON. Immutable. */
public final class ItemPage<I> {
    private final List<I> items;
    private final @Nullable String next;
    private final OptionalInt total;

    private ItemPage(List<I> items, @Nullable String next, OptionalInt total) {
        Checks.range(text("definition.subject.pageSize"), items.size(), 0, Limits.FAN_OUT);
        this.items = List.copyOf(items);
        this.next = Checks.comment(text("definition.subject.cursor"), next);
        this.total = total;
    }

    /**
     * A page, which is the last if there is no cursor. The cursor is stored in the same commit as the items.
     *
     * @throws InvalidInputException if there are too many items, or the cursor has more than 10,000 characters
     */
    public static <I> ItemPage<I> of(List<I> items, @Nullable String next) {
        return new ItemPage<>(items, next, OptionalInt.empty());
    }

    /** Says how many items the whole batch is expected to have, so that {@link Progress#left} can count them. */
    public ItemPage<I> withTotal(int expected) {
        return new ItemPage<>(items, next, OptionalInt.of(Checks.range("total", expected, 0, Integer.MAX_VALUE)));
    }

    public List<I> items() {
        return items;
    }

    public Optional<String> next() {
        return Optional.ofNullable(next);
    }

    public OptionalInt total() {
        return total;
    }
}
