package dev.fermata.internal.addon.shared;

import java.time.Duration;

/** Thrown by a built-in listener that did not try the event. It is delivered again later, and no failure counts. */
public final class PostponedException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Duration delay;

    public PostponedException(String reason, Duration delay) {
        super(reason, null, false, false);
        this.delay = delay;
    }

    public Duration delay() {
        return delay;
    }
}
