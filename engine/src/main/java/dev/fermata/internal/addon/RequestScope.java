package dev.fermata.internal.addon;

import dev.fermata.internal.background.ThreadContext;
import dev.fermata.internal.store.ReadBudget;

/**
 * One client's request on the current thread. Its large reads keep their share of the heap until it is closed, and give
 * up if they wait too long for one. Closing also undoes what user code, such as a directory, has changed on the thread.
 */
public final class RequestScope implements AutoCloseable {
    private final ThreadContext thread = ThreadContext.save();
    private final ReadBudget.Request budget = ReadBudget.beginRequest();

    private RequestScope() {}

    /** Scopes do not nest. */
    public static RequestScope open() {
        return new RequestScope();
    }

    @Override
    public void close() {
        try (thread) {
            budget.close();
        }
    }
}
