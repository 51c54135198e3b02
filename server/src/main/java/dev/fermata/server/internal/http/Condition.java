package dev.fermata.server.internal.http;

import dev.fermata.internal.background.Threads;
import java.util.concurrent.CompletableFuture;

/** What a server's own routes need to know about it. */
public final class Condition {
    private final Refusals refusals = new Refusals();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile boolean closing;

    public Refusals refusals() {
        return refusals;
    }

    public boolean isClosing() {
        return closing;
    }

    /** Runs it at once if the server has closed already. */
    public void whenClosed(Runnable cleanUp) {
        Threads.whenDone(closed, cleanUp);
    }

    void beginClosing() {
        closing = true;
    }

    void endClosing() {
        closed.complete(null);
    }
}
