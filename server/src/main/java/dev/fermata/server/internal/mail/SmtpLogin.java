package dev.fermata.server.internal.mail;

import dev.fermata.internal.addon.mail.MailException;

/** How to log in to an SMTP server. Thread-safe. */
public sealed interface SmtpLogin permits SmtpLogin.Password, OAuthLogin {
    String user();

    /** The password or the access token. */
    String secret() throws MailException;

    /** The server has refused the secret. */
    default void refused() {}

    record Password(@Override String user, @Override String secret) implements SmtpLogin {
        @Override
        public String toString() {
            return user;
        }
    }
}
