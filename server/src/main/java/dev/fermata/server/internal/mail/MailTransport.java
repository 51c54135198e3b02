package dev.fermata.server.internal.mail;

import java.time.Duration;

/** Takes a finished mail. Thread-safe. */
public interface MailTransport {
    /** The id is the same on each attempt, and fit for a {@code Message-ID}. */
    void carry(String id, String address, MailContent content) throws MailException;

    /** Closes the connections that have been idle for this long, and tells whether any idle one is left. */
    default boolean closeIdle(Duration idleFor) {
        return false;
    }
}
