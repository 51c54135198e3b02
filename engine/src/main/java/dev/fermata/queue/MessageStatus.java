package dev.fermata.queue;

/** The status of a tracked message. */
public enum MessageStatus {
    /** It is being acted on, or waits for an instance, for a retry or for the earlier messages of its group. */
    PENDING,
    /** An earlier message of its group is parked. It goes on when that one is replayed or discarded. */
    HELD,
    /** It could not be acted on, and stays until it is replayed or discarded. */
    PARKED,
    /** It was acted on, or asked for nothing. */
    DONE,
    /** It was dropped, because an earlier message had the same key or the same effect. */
    DUPLICATE,
    /** It was parked, and an operator discarded it. */
    DISCARDED;

    /** Whether nothing more will happen to the message but its purge. */
    public boolean hasEnded() {
        return this == DONE || this == DUPLICATE || this == DISCARDED;
    }
}
