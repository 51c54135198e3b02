package dev.fermata.internal.execution.write;

import com.google.common.collect.Lists;
import dev.fermata.error.UnavailableException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Keeps one bad item from holding up the others, for jobs that commit lists. */
public final class BisectingRetry {
    private BisectingRetry() {}

    /** Commits the items. A list that fails is halved until each bad item is isolated. The order is kept. */
    public static <T> void commit(List<T> items, Consumer<List<T>> commit, BiConsumer<T, RuntimeException> onFailure) {
        try {
            commit.accept(items);
        } catch (UnavailableException outage) {
            throw outage;
        } catch (RuntimeException e) {
            if (items.size() == 1) {
                onFailure.accept(items.get(0), e);
            } else {
                Lists.partition(items, (items.size() + 1) / 2).forEach(half -> commit(half, commit, onFailure));
            }
        }
    }
}
