package dev.fermata.server.internal.http;

import dev.fermata.internal.background.Threads;
import java.util.concurrent.CompletableFuture;

/** The server's state, for its health and metrics routes. */
public final class ServerState {
    private final RejectionCounts rejectionCounts = new RejectionCounts();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile boolean closing;

    public RejectionCounts rejectionCounts() {
        return rejectionCounts;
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
