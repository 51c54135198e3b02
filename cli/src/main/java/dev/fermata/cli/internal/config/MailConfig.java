package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.InvalidInputException;
import dev.fermata.server.MailSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The SMTP server that mail is sent through. */
record MailConfig(
        String host,
        String from,
        @Nullable Integer port,
        MailSettings.@Nullable Security security,
        @Nullable String user,
        @Nullable String password,
        @Nullable OAuthConfig oauth,
        @Nullable Path trustedCertificates,
        @Nullable Integer connections,
        @Nullable Integer messagesPerMinute)
        implements Validated {

    MailConfig {
        if (oauth != null && password != null) {
            throw new InvalidInputException("Give either \"password\" or \"oauth\".");
        } else if (oauth == null && (user == null) != (password == null)) {
            throw new InvalidInputException("\"user\" and \"password\" go together.");
        }
    }

    @Override
    public MailSettings toSettings() {
        MailSettings mail = Config.with(MailSettings.smtp(host, from), port, MailSettings::withPort);
        mail = Config.with(mail, security, MailSettings::withSecurity);
        mail = user == null || password == null ? mail : mail.withLogin(user, password);
        mail = oauth == null ? mail : mail.withOAuth(requireNonNullElse(user, from), oauth.toCredentials());
        mail = Config.with(mail, connections, MailSettings::withConnections);
        mail = Config.with(mail, messagesPerMinute, MailSettings::withMessagesPerMinute);
        return Config.with(mail, trustedCertificates, MailSettings::withTrustedCertificates);
    }
}
