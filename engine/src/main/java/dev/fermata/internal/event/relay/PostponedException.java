package dev.fermata.internal.event.relay;

import java.time.Duration;

/** Thrown by one of Fermata's own listeners that has not tried the event. It comes again without counting as failed. */
public final class PostponedException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Duration delay;

    public PostponedException(String reason, Duration delay) {
        super(reason, null, false, false);
        this.delay = delay;
    }

    Duration delay() {
        return delay;
    }
}
