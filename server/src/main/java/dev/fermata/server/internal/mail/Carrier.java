package dev.fermata.server.internal.mail;

import jakarta.mail.MessagingException;

/** Takes a finished mail. Thread-safe. */
public interface Carrier {
    /** Trying again would not help. */
    final class UndeliverableException extends Exception {
        private static final long serialVersionUID = 1L;

        UndeliverableException(String message) {
            super(message);
        }
    }

    /** The id is the same on each attempt, and fit for a {@code Message-ID}. */
    void carry(String id, String address, MailContent content) throws UndeliverableException, MessagingException;
}
