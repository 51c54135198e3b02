package dev.fermata.queue;

/** The result of a replay or a discard. Another operator may have acted on the message first. */
public interface MessageChange {
    /** False if the message was not parked. */
    boolean isApplied();

    /** The message after the call. */
    TrackedMessage message();
}
