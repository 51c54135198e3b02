package dev.fermata.server.internal.mail;

import dev.fermata.internal.addon.mail.MailException;
import java.time.Duration;

/** Sends composed mail. Thread-safe. */
public interface MailTransport {
    /** The id is the same on each attempt, and valid in a {@code Message-ID}. */
    void send(String id, String address, MailContent content) throws MailException;

    /** Closes the connections that have been idle for this long, and returns whether any idle one is left. */
    default boolean closeIdle(Duration idleFor) {
        return false;
    }
}
