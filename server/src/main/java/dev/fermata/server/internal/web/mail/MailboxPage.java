package dev.fermata.server.internal.web.mail;

import dev.fermata.server.internal.mail.InMemoryMailbox;
import dev.fermata.server.internal.web.page.PageRouter;

/** Shows a demo's mail to anyone. */
public final class MailboxPage {
    private static final String PATH = "/mailbox";

    private MailboxPage() {}

    public static void addTo(PageRouter router, InMemoryMailbox mailbox) {
        router.get(PageRouter.Access.OPEN, PATH, context -> {
            context.requireLoopbackHost();
            return context.render("mail/mailbox", mailbox);
        });
        router.offerBesideSignIn("Read the mail that the demo has sent", PATH);
    }
}
