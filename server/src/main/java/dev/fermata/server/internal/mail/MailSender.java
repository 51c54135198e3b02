package dev.fermata.server.internal.mail;

import static dev.fermata.error.Localizable.text;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.addon.Recipients;
import dev.fermata.internal.addon.mail.MailException;
import dev.fermata.internal.addon.mail.MailQueue;
import dev.fermata.internal.addon.mail.Mailer;
import dev.fermata.internal.addon.mail.SendLimits;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.suspension.Suspension;
import java.net.URI;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Composes a stored mail when it is due, and sends it. Whether the recipient can still act is checked then, and again
 * whenever they open the link.
 *
 * @param site where the links lead
 */
public record MailSender(Fermata fermata, Recipients recipients, Sealer sealer, URI site, MailTransport transport)
        implements Mailer {
    private static final Logger LOG = LoggerFactory.getLogger(MailSender.class);

    /** Starts to send mail, and returns what stops it. */
    public static Runnable start(Fermata fermata, Sealer sealer, URI site, MailTransport transport, SendLimits limits) {
        Instance instance = Instance.of(fermata);
        Recipients recipients = instance.recipients();
        if (!recipients.hasDirectory()) {
            throw new InvalidInputException(text("mail.settings.noDirectory"));
        }
        MailQueue queue = MailQueue.open(fermata, new MailSender(fermata, recipients, sealer, site, transport), limits);
        Runnable stopListening =
                instance.subscribe("fermata:mail", new MailListener(fermata, recipients, queue), MailListener.TYPES);
        queue.start();
        return () -> {
            stopListening.run();
            queue.stop();
        };
    }

    @Override
    public boolean send(Mail mail) throws MailException {
        MailReason reason = JsonBinding.read(mail.note().toString(), MailReason.class);
        boolean asksToAct = reason.kind() != MailReason.Kind.ENDED;
        Suspension suspension = fermata.tenant(mail.tenant())
                .suspensions()
                .find(mail.suspensionId())
                .orElse(null);
        if (suspension == null || (asksToAct && !canAct(mail, suspension))) {
            return false;
        }
        String user = mail.recipient();
        String address = recipients.addressOf(mail.tenant(), user).orElse(null);
        if (address == null) {
            if (asksToAct) {
                throw new MailException(MailException.Fault.ADDRESS, "The directory has no address for them.");
            }
            // This is no error, since an initiator is often a program.
            LOG.debug(
                    "The directory has no address for {}, who gets no mail about {}.",
                    Text.quote(user),
                    suspension.id());
            return false;
        }
        boolean personal = asksToAct && LinkToken.sufficesFor(suspension);
        String link = site
                + (personal
                        ? LinkToken.pathFor(sealer, mail.tenant(), user, suspension, address)
                        : "/requests/" + suspension.id());
        transport.send(
                mail.id(),
                address,
                asksToAct
                        ? MailTexts.request(suspension, reason, user, link, personal)
                        : MailTexts.outcome(suspension, user, link));
        return true;
    }

    @Override
    public boolean closeIdle(Duration idleFor) {
        return transport.closeIdle(idleFor);
    }

    private boolean canAct(Mail mail, Suspension suspension) {
        return mail.now().isBefore(suspension.expiresAt())
                && recipients.isAwaited(mail.tenant(), suspension.id(), mail.recipient());
    }
}
