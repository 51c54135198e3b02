package dev.fermata.queue;

/** Turns a message into one of your own objects. */
@FunctionalInterface
public interface MessageReader<T> {
    /**
     * Reads one message, quickly.
     *
     * @throws IllegalArgumentException to park the message at once; any other exception is retried first
     */
    T read(Message message) throws Exception;
}
