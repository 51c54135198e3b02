package dev.fermata.queue;

/** Turns a message into an object of yours. */
@FunctionalInterface
public interface MessageReader<T> {
    /**
     * Reads one message, quickly.
     *
     * @throws IllegalArgumentException to park the message at once; what else it throws is retried first
     */
    T read(Message message) throws Exception;
}
