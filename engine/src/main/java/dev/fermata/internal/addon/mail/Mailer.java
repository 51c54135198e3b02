package dev.fermata.internal.addon.mail;

import dev.fermata.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** Composes and sends the mail of a {@link MailQueue}. Thread-safe. */
public interface Mailer {
    /**
     * A stored mail whose time has come.
     *
     * @param id the same on each attempt, and valid in a {@code Message-ID}
     * @param note what was given to {@link MailQueue#add}
     * @param now the database's time
     */
    record Mail(String id, String tenant, String recipient, UUID suspensionId, Json note, Instant now) {}

    /** Returns false, without contacting the server, if the mail is no longer needed. */
    boolean send(Mail mail) throws MailException;

    /** Closes the connections that have been idle for this long, and returns whether any idle one is left. */
    boolean closeIdle(Duration idleFor);
}
