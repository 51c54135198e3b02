package dev.fermata.server.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.internal.addon.mail.MailException;
import dev.fermata.internal.addon.mail.MailException.Fault;
import dev.fermata.internal.text.Text;
import dev.fermata.server.MailSettings;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Sends mail to an SMTP server, and reuses connections. It opens at most one for each concurrent caller. */
public final class SmtpTransport implements MailTransport {
    private static final String TIMEOUT_MILLIS = "20000";

    private record Idle(Transport transport, long since) {}

    /** The most recently used comes first, so that those which are not needed stay idle and get closed. */
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

    private final Session session;
    private final InternetAddress from;
    private final String domain;
    private final @Nullable SmtpLogin login;

    public SmtpTransport(
            String host,
            int port,
            MailSettings.Security security,
            String from,
            @Nullable SmtpLogin login,
            @Nullable SSLSocketFactory trust) {
        this.from = Addresses.parse(from).orElseThrow();
        this.domain = this.from.getAddress().substring(this.from.getAddress().lastIndexOf('@') + 1);
        this.login = login;
        Map<String, Object> settings = new HashMap<>();
        settings.put("host", host);
        settings.put("port", Integer.toString(port));
        // Without this, the library looks up this machine's name for each mail.
        settings.put("localhost", domain);
        Stream.of("connectiontimeout", "timeout", "writetimeout").forEach(name -> settings.put(name, TIMEOUT_MILLIS));
        settings.put("quitwait", false);
        settings.put("ssl.enable", security == MailSettings.Security.TLS);
        settings.put("starttls.enable", security == MailSettings.Security.STARTTLS);
        settings.put("starttls.required", security == MailSettings.Security.STARTTLS);
        settings.put("ssl.checkserveridentity", true);
        settings.put("socketFactory.fallback", false);
        if (login instanceof OAuthLogin) {
            settings.put("auth.mechanisms", "XOAUTH2");
        }
        if (trust != null) {
            settings.put("ssl.socketFactory", trust);
        }
        Properties properties = new Properties();
        settings.forEach((name, value) -> properties.put("mail.smtp." + name, value));
        this.session = Session.getInstance(properties);
    }

    @Override
    public void send(String id, String address, MailContent content) throws MailException {
        InternetAddress to = Addresses.parse(address)
                .orElseThrow(() -> new MailException(Fault.ADDRESS, Text.quote(address) + " is not a mail address."));
        try {
            MimeMessage message = compose(id, to, content);
            Idle reused = idle.pollFirst();
            if (reused == null || !sendIfUsable(reused.transport(), message)) {
                sendOn(connect(), message);
            }
        } catch (MessagingException e) {
            throw SmtpReplies.classify(e);
        }
    }

    @Override
    public boolean closeIdle(Duration idleFor) {
        for (Idle each : List.copyOf(idle)) {
            if (System.nanoTime() - each.since() >= idleFor.toNanos() && idle.remove(each)) {
                closeQuietly(each.transport());
            }
        }
        return !idle.isEmpty();
    }

    /** A server may close a connection at any time, or refuse more mail on it, as when its token has expired. */
    private boolean sendIfUsable(Transport reused, MimeMessage message) throws MessagingException {
        if (!reused.isConnected()) {
            closeQuietly(reused);
            return false;
        }
        try {
            sendOn(reused, message);
            return true;
        } catch (MessagingException e) {
            if (SmtpReplies.refusesSender(e)) {
                return false;
            }
            throw e;
        }
    }

    private void sendOn(Transport transport, MimeMessage message) throws MessagingException {
        boolean reusable = false;
        try {
            transport.sendMessage(message, message.getAllRecipients());
            reusable = true;
        } catch (MessagingException e) {
            reusable = SmtpReplies.classify(e).fault() != Fault.SERVER;
            throw e;
        } finally {
            if (reusable) {
                idle.addFirst(new Idle(transport, System.nanoTime()));
            } else {
                closeQuietly(transport);
            }
        }
    }

    private Transport connect() throws MailException {
        try {
            Transport transport = session.getTransport("smtp");
            transport.connect(login == null ? null : login.user(), login == null ? null : login.secret());
            return transport;
        } catch (AuthenticationFailedException e) {
            if (login != null) {
                login.refused();
            }
            throw new MailException(
                    Fault.SERVER,
                    "The SMTP server refused the login: "
                            + String.valueOf(e.getMessage()).strip());
        } catch (MessagingException e) {
            throw new MailException(Fault.SERVER, "Cannot connect to the SMTP server: " + Text.describe(e));
        }
    }

    private MimeMessage compose(String id, InternetAddress to, MailContent content) throws MessagingException {
        MimeBodyPart text = new MimeBodyPart();
        text.setText(content.asText(), UTF_8.name());
        MimeBodyPart html = new MimeBodyPart();
        html.setText(content.asHtml(), UTF_8.name(), "html");
        MimeMessage message = new MimeMessage(session) {
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader("Message-ID", "<" + id + "@" + domain + ">");
            }
        };
        message.setFrom(from);
        message.setRecipient(MimeMessage.RecipientType.TO, to);
        message.setSubject(content.subject(), UTF_8.name());
        message.setHeader("Auto-Submitted", "auto-generated");
        // Some services, such as Amazon SES, replace the Message-ID.
        message.setHeader("X-Fermata-Mail-Id", id);
        message.setContent(new MimeMultipart("alternative", text, html));
        message.saveChanges();
        return message;
    }

    private static void closeQuietly(Transport transport) {
        try {
            transport.close();
        } catch (MessagingException ignored) {
            // Failing here would make a mail that the server has accepted be sent again.
        }
    }
}
