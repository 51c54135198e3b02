package dev.fermata.server.internal.web.mail;

import static dev.fermata.error.Localizable.text;

import dev.fermata.server.internal.mail.InMemoryMailbox;
import dev.fermata.server.internal.web.page.PageRouter;

/** Shows a demo's mail to anyone. */
public final class MailboxPage {
    private static final String PATH = "/mailbox";

    private MailboxPage() {}

    public static void addTo(PageRouter router, InMemoryMailbox mailbox) {
        router.get(PageRouter.Access.OPEN, PATH, call -> {
            call.requireLoopbackHost();
            return call.render("mail/mailbox", mailbox);
        });
        router.addOpenLink(text("page.mailbox.link"), PATH);
    }
}
