package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.addon.mail.SendLimits;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.http.Hosts;
import dev.fermata.server.internal.mail.Addresses;
import dev.fermata.server.internal.mail.Certificates;
import dev.fermata.server.internal.mail.SmtpLogin;
import dev.fermata.server.internal.mail.SmtpTransport;
import java.nio.file.Path;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The SMTP server that Fermata sends its mail through. Immutable. Each method throws {@link InvalidInputException} for
 * a wrong value.
 *
 * @see FermataServer.Builder#mail
 */
public final class MailSettings {
    /**
     * How the connection is protected. With TLS, the server's certificate must be trusted and name the host. Later
     * releases may add kinds.
     */
    public enum Security {
        /** Port 587 by default. Nothing is sent to a server that does not offer STARTTLS. */
        STARTTLS,
        /** TLS from the first byte, on port 465 by default. */
        TLS,
        /** Port 25 by default. Whoever can read the traffic can use the links. */
        NONE
    }

    private final String host;
    private final String from;
    private final @Nullable Integer port;
    private final Security security;
    private final @Nullable SmtpLogin login;
    private final @Nullable SSLSocketFactory trust;
    private final SendLimits limits;

    private MailSettings(
            String host,
            String from,
            @Nullable Integer port,
            Security security,
            @Nullable SmtpLogin login,
            @Nullable SSLSocketFactory trust,
            SendLimits limits) {
        this.host = host;
        this.from = from;
        this.port = port;
        this.security = security;
        this.login = login;
        this.trust = trust;
        this.limits = limits;
    }

    /**
     * A server that is reached with STARTTLS on port 587, without a login.
     *
     * @param from such as {@code Approvals <approvals@example.com>}
     */
    public static MailSettings smtp(String host, String from) {
        if (Addresses.parse(from).isEmpty()) {
            throw new InvalidInputException(text("mail.settings.badFrom", Text.quote(from)));
        }
        return new MailSettings(
                Hosts.checked(host.strip()), from, null, Security.STARTTLS, null, null, SendLimits.STANDARD);
    }

    /** By default the usual port of the {@link Security}. */
    public MailSettings withPort(int number) {
        return new MailSettings(host, from, Checks.range("port", number, 1, 65_535), security, login, trust, limits);
    }

    /** {@link Security#STARTTLS} by default. */
    public MailSettings withSecurity(Security kind) {
        return new MailSettings(host, from, port, requireNonNull(kind, "kind"), login, trust, limits).checked();
    }

    /** Needs TLS or STARTTLS, unless the host is a loopback address. */
    public MailSettings withLogin(String user, String password) {
        SmtpLogin given = new SmtpLogin.Password(Checks.key("user", user), requireNonNull(password, "password"));
        return new MailSettings(host, from, port, security, given, trust, limits).checked();
    }

    /**
     * Logs in with XOAUTH2 instead of a password, as Microsoft 365 requires. Needs TLS or STARTTLS, unless the host is
     * a loopback address.
     *
     * @param mailbox the address of the mailbox that sends
     */
    public MailSettings withOAuth(String mailbox, ClientCredentials client) {
        String user = Addresses.parse(mailbox)
                .orElseThrow(() -> new InvalidInputException(text("mail.settings.badMailbox", Text.quote(mailbox))))
                .getAddress();
        return new MailSettings(host, from, port, security, client.loginFor(user), trust, limits).checked();
    }

    /** How many connections may be open at once: 1 to 100, and 2 by default. Only one instance sends at a time. */
    public MailSettings withConnections(int most) {
        SendLimits given = new SendLimits(Checks.range("connections", most, 1, 100), limits.interval());
        return new MailSettings(host, from, port, security, login, trust, given);
    }

    /**
     * How many mails all instances together may send in a minute, evenly spaced: 1 to 60,000, and 30 by default, which
     * Microsoft 365 allows.
     */
    public MailSettings withMessagesPerMinute(int most) {
        Checks.range("messagesPerMinute", most, 1, 60_000);
        SendLimits given = new SendLimits(limits.connections(), SendLimits.intervalFor(most));
        return new MailSettings(host, from, port, security, login, trust, given);
    }

    /** Trusts the certificates in this PEM file instead of the JVM's, for a server with a private authority. */
    public MailSettings withTrustedCertificates(Path pem) {
        return new MailSettings(host, from, port, security, login, Certificates.trusting(pem), limits);
    }

    SendLimits limits() {
        return limits;
    }

    boolean isLoopback() {
        return Hosts.isLoopback(host);
    }

    SmtpTransport toSmtp() {
        int usualPort = switch (security) {
            case STARTTLS -> 587;
            case TLS -> 465;
            case NONE -> 25;
        };
        return new SmtpTransport(host, requireNonNullElse(port, usualPort), security, from, login, trust);
    }

    private MailSettings checked() {
        if (login != null && security == Security.NONE && !isLoopback()) {
            throw new InvalidInputException(text("mail.settings.loginWithoutTls"));
        }
        return this;
    }

    @Override
    public String toString() {
        return "mail through " + host;
    }
}
