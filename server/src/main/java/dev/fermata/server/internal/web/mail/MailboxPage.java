package dev.fermata.server.internal.web.mail;

import dev.fermata.server.internal.mail.Mailbox;
import dev.fermata.server.internal.web.page.PageRouter;

/** Shows a demo's mail to anyone. */
public final class MailboxPage {
    private static final String PATH = "/mailbox";

    private MailboxPage() {}

    public static void addTo(PageRouter router, Mailbox mailbox) {
        router.get(PageRouter.Access.OPEN, PATH, visit -> {
            visit.requireLoopbackHost();
            return visit.render("mail/mailbox", mailbox);
        });
        router.offerBesideSignIn("Read the mail that the demo has sent", PATH);
    }
}
