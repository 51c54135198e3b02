package dev.fermata.internal.addon.mail;

import dev.fermata.internal.addon.shared.PendingMail;
import java.time.Duration;

/** Composes and sends the mail of a {@link MailQueue}. Thread-safe. */
public interface Mailer {
    /** Returns false, without contacting the server, if the mail is no longer needed. */
    boolean send(PendingMail mail) throws MailException;

    /** Closes the connections that have been idle for this long, and returns whether any idle one is left. */
    boolean closeIdle(Duration idleFor);
}
