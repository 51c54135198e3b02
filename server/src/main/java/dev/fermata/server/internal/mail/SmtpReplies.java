package dev.fermata.server.internal.mail;

import dev.fermata.internal.addon.mail.MailException;
import dev.fermata.internal.addon.mail.MailException.Fault;
import dev.fermata.internal.text.Text;
import jakarta.mail.MessagingException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/**
 * Decides whose fault a failed send is. Many servers report a refused sender or login only at RCPT TO, so
 * a 550 there does not by itself blame the recipient.
 */
final class SmtpReplies {
    /** Closing down, too many connections, throttled, and three ways to ask for a login. */
    private static final Set<Integer> WHOLE_SERVER = Set.of(421, 432, 454, 530, 534, 535);

    /** The enhanced status codes of RFC 3463 and RFC 7505 for a mailbox that is missing, malformed or disabled. */
    private static final Set<String> NO_MAILBOX = Set.of("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1");

    private static final Set<String> UNSPECIFIC = Set.of("", "5.0.0", "5.1.0", "5.5.0");
    private static final Pattern STATUS = Pattern.compile("^\\d{3}[ -]#?(\\d\\.\\d{1,3}\\.\\d{1,3})\\b");
    private static final Pattern ADDRESS = Pattern.compile("[^\\s<>]{0,255}@[^\\s<>]*");

    /** Postfix says "User unknown in relay recipient table" of a missing mailbox. */
    private static final Pattern BLAMES_SENDER = Pattern.compile("sender|\\bfrom\\b|auth|log ?in|relay(?! recipient)");

    private static final Pattern BLAMES_RECIPIENT = Pattern.compile("(no such|unknown|invalid) (user|mailbox|recipient)"
            + "|(user|mailbox|recipient) (unknown|not found|does not exist)");

    private SmtpReplies() {}

    /** Classifies a failure on a connection that was open and logged in. */
    static MailException classify(MessagingException failure) {
        Exception cause = failure.getNextException();
        if ((cause == null ? failure : cause) instanceof SMTPAddressFailedException refused) {
            int code = refused.getReturnCode();
            String reply = String.valueOf(refused.getMessage());
            return answered(code >= 500 && blamesRecipient(reply) ? Fault.RECIPIENT : faultOf(code, reply), reply);
        } else if (failure instanceof SMTPSendFailedException refused) {
            String reply = String.valueOf(refused.getMessage());
            return answered(refusesSender(failure) ? Fault.SERVER : faultOf(refused.getReturnCode(), reply), reply);
        }
        return new MailException(Fault.SERVER, "The connection to the SMTP server failed: " + Text.describe(failure));
    }

    /** Whether it failed at MAIL FROM, before the server saw anything that is specific to the mail. */
    static boolean refusesSender(MessagingException failure) {
        return failure instanceof SMTPSendFailedException refused
                && refused.getCommand().startsWith("MAIL FROM");
    }

    private static boolean blamesRecipient(String reply) {
        String status = statusOf(reply);
        String words = ADDRESS.matcher(reply).replaceAll("").toLowerCase(Locale.ROOT);
        return !BLAMES_SENDER.matcher(words).find()
                && (NO_MAILBOX.contains(status)
                        || (UNSPECIFIC.contains(status)
                                && BLAMES_RECIPIENT.matcher(words).find()));
    }

    /** The code is negative if the server has closed the connection. */
    private static Fault faultOf(int code, String reply) {
        if (code < 400 || WHOLE_SERVER.contains(code)) {
            return Fault.SERVER;
        }
        boolean isFull = statusOf(reply).equals("5.2.2");
        return code < 500 || isFull ? Fault.TEMPORARY : Fault.SETUP;
    }

    private static String statusOf(String reply) {
        Matcher status = STATUS.matcher(reply);
        return status.find() ? status.group(1) : "";
    }

    private static MailException answered(Fault fault, String reply) {
        return new MailException(fault, "The SMTP server answered: " + reply.strip());
    }
}
