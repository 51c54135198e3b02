package dev.fermata.server;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.addon.mail.SendLimits;
import dev.fermata.server.internal.http.Hosts;
import dev.fermata.server.internal.mail.InMemoryMailbox;
import dev.fermata.server.internal.mail.MailSender;
import dev.fermata.server.internal.mail.MailTransport;
import dev.fermata.server.internal.web.mail.MailboxPage;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.Site;
import dev.fermata.server.internal.webhook.WebhookNames;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The mail and the webhooks that a server's builder has been given. */
final class NotificationSetup {

    private final List<Webhook> webhooks = new ArrayList<>();
    private final WebhookNames names = new WebhookNames();
    private @Nullable MailSettings mail;
    private @Nullable InMemoryMailbox mailbox;

    void add(Webhook webhook) {
        names.add(webhook.name());
        webhooks.add(webhook);
    }

    void sendMail(MailSettings settings) {
        mail = settings;
    }

    void keepMail() {
        mailbox = new InMemoryMailbox();
    }

    /** Checks that the server has the settings that they need, and adds their pages. */
    void prepare(PageRouter pages, Site site, String host, boolean hasSecret) {
        boolean isLocal = Hosts.isLoopback(host) && site.publicUrl() == null;
        if (mailbox != null) {
            if (!isLocal || mail != null) {
                throw new InvalidInputException(text("server.demoMailboxNotLocal"));
            }
            MailboxPage.addTo(pages, mailbox);
        } else if (mail != null && !hasSecret) {
            throw new InvalidInputException(text("server.mailNeedsSecret"));
        } else if (mail != null && site.publicUrl() == null && !(isLocal && mail.isLoopback())) {
            throw new InvalidInputException(text("server.mailNeedsUrl"));
        }
    }

    /** Starts them one by one, and passes what stops each to {@code stops}, so that a failed start can be undone. */
    void start(Site site, URI listening, Consumer<Runnable> stops) {
        MailTransport transport = mail == null ? mailbox : mail.toSmtp();
        if (transport != null) {
            stops.accept(MailSender.start(
                    site.fermata(),
                    site.sealer(),
                    requireNonNullElse(site.publicUrl(), listening),
                    transport,
                    mail == null ? SendLimits.NONE : mail.limits()));
        }
        for (Webhook webhook : webhooks) {
            stops.accept(webhook.subscribe(Instance.of(site.fermata())));
        }
    }
}
