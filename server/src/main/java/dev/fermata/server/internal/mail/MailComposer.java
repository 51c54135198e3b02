package dev.fermata.server.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.fermata.Fermata;
import dev.fermata.internal.api.Recipients;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.suspension.Suspension;
import java.net.URI;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a stored mail as things stand when its turn comes, and hands it over. */
record MailComposer(Fermata fermata, Recipients addressees, Sealer sealer, URI site, MailTransport carrier) {
    private static final Logger LOG = LoggerFactory.getLogger(MailComposer.class);

    /** Returns false, having sent nothing, if the mail has lost its point. */
    boolean send(MailStore.Unsent mail) throws MailException {
        MailReason mailReason = JsonBinding.read(mail.note().toString(), MailReason.class);
        boolean asks = mailReason.kind() != MailReason.Kind.ENDED;
        Suspension suspension = fermata.tenant(mail.tenant())
                .suspensions()
                .find(mail.suspensionId())
                .orElse(null);
        if (suspension == null || (asks && !canAct(mail, suspension))) {
            return false;
        }
        String user = mail.recipient();
        String address = addressees.addressOf(mail.tenant(), user).orElse(null);
        if (address == null) {
            if (asks) {
                throw new MailException(MailException.Fault.ADDRESS, "The directory has no address for them.");
            }
            // An initiator is often a program.
            LOG.debug(
                    "The directory has no address for {}, who gets no mail about {}.",
                    Text.quote(user),
                    suspension.id());
            return false;
        }
        boolean personal = asks && LinkToken.sufficesFor(suspension);
        String link = site
                + (personal
                        ? LinkToken.pathFor(sealer, mail.tenant(), user, suspension, address)
                        : "/requests/" + suspension.id());
        carrier.carry(
                mail.executionId() + "." + mail.seq() + "."
                        + Hashing.farmHashFingerprint64().hashString(user, UTF_8),
                address,
                asks
                        ? MailTexts.request(suspension, mailReason, user, link, personal)
                        : MailTexts.outcome(suspension, user, link));
        return true;
    }

    private boolean canAct(MailStore.Unsent mail, Suspension suspension) {
        return mail.now().isBefore(suspension.expiresAt())
                && addressees.isAwaited(mail.tenant(), suspension.id(), mail.recipient());
    }
}
