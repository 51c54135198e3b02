package dev.fermata.queue;

/** The answer to a replay or a discard, which another operator may have overtaken. */
public interface MessageChange {
    /** False if the message was not parked. */
    boolean isApplied();

    /** The message after the call. */
    TrackedMessage message();
}
