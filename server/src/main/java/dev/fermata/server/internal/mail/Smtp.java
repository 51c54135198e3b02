package dev.fermata.server.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.internal.text.Text;
import dev.fermata.server.MailSettings;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.jspecify.annotations.Nullable;

/** Hands each mail to an SMTP server, on a connection of its own. */
public final class Smtp implements Carrier {
    private static final String TIMEOUT_MILLIS = "20000";

    /** The replies to a recipient that mean "no such mailbox", unless they say that it is a matter of policy. */
    private static final Set<Integer> NO_MAILBOX = Set.of(550, 551, 553);

    private static final Pattern POLICY = Pattern.compile("^\\d+[ -]5\\.7\\.");

    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    private final Session session;
    private final InternetAddress from;
    private final String domain;
    private final @Nullable Login login;

    public Smtp(
            String host,
            int port,
            MailSettings.Security security,
            String from,
            @Nullable Login login,
            @Nullable SSLSocketFactory trust) {
        this.from = Addresses.parse(from).orElseThrow();
        this.domain = this.from.getAddress().substring(this.from.getAddress().lastIndexOf('@') + 1);
        this.login = login;
        Map<String, Object> settings = new HashMap<>();
        settings.put("host", host);
        settings.put("port", Integer.toString(port));
        // Left to itself, the library looks up this machine's name for each mail.
        settings.put("localhost", domain);
        Stream.of("connectiontimeout", "timeout", "writetimeout").forEach(name -> settings.put(name, TIMEOUT_MILLIS));
        settings.put("quitwait", false);
        settings.put("ssl.enable", security == MailSettings.Security.TLS);
        settings.put("starttls.enable", security == MailSettings.Security.STARTTLS);
        settings.put("starttls.required", security == MailSettings.Security.STARTTLS);
        settings.put("ssl.checkserveridentity", true);
        settings.put("socketFactory.fallback", false);
        if (trust != null) {
            settings.put("ssl.socketFactory", trust);
        }
        Properties properties = new Properties();
        settings.forEach((name, value) -> properties.put("mail.smtp." + name, value));
        this.session = Session.getInstance(properties);
    }

    @Override
    public void carry(String id, String address, MailContent content)
            throws UndeliverableException, MessagingException {
        InternetAddress to = Addresses.parse(address)
                .orElseThrow(() -> new UndeliverableException(Text.quote(address) + " is not a mail address."));
        MimeMessage message = compose(id, to, content);
        Transport transport = session.getTransport("smtp");
        try {
            transport.connect(login == null ? null : login.user(), login == null ? null : login.password());
            transport.sendMessage(message, message.getAllRecipients());
        } catch (MessagingException e) {
            if (e.getNextException() instanceof SMTPAddressFailedException refused
                    && NO_MAILBOX.contains(refused.getReturnCode())
                    && !POLICY.matcher(String.valueOf(refused.getMessage())).find()) {
                throw new UndeliverableException("The server answered " + Text.quote(refused.getMessage()) + ".");
            }
            throw e;
        } finally {
            hangUp(transport);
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
        message.setContent(new MimeMultipart("alternative", text, html));
        message.saveChanges();
        return message;
    }

    private static void hangUp(Transport transport) {
        try {
            transport.close();
        } catch (MessagingException ignored) {
            // A mail that the server has taken must not be sent again for this.
        }
    }
}
