package dev.fermata.server.internal.web.mail;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Lists;
import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.internal.addon.Recipients;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.mail.LinkToken;
import dev.fermata.server.internal.web.display.Labels;
import dev.fermata.server.internal.web.inbox.RequestPage;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.PageRouter.Access;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** The page behind a mail link. A GET changes nothing, since mail scanners fetch every link. It starts no session. */
public final class LinkPages {
    private static final String PATH = LinkToken.PATH + "{pass}";

    private LinkPages() {}

    public static void addTo(PageRouter router) {
        router.get(Access.OPEN, PATH, call -> serve(call, RequestPage::show));
        router.post(Access.OPEN, PATH, call -> {
            Reply reply = serve(call, RequestPage::decide);
            // Redirects after a decision, so that a reload does not post it again.
            return reply.status() == 200 ? Reply.seeOther(pathOf(call)) : reply;
        });
    }

    private static Reply serve(PageCall call, Function<RequestPage, Reply> action) {
        Recipients recipients = call.site().instance().recipients();
        LinkToken linkToken =
                LinkToken.open(call.site().sealer(), call.pathPart("pass")).orElse(null);
        if (linkToken == null) {
            return call.renderMessage(404, text("page.link.invalid"), text("page.link.invalidDetail"));
        }
        Tenant tenant = call.site().fermata().tenant(linkToken.tenant());
        boolean hasSameAddress = recipients
                .addressOf(linkToken.tenant(), linkToken.user())
                .filter(linkToken::wasSentTo)
                .isPresent();
        // Read before the suspension, so that a decision made between the two reads appears on the receipt.
        boolean isAwaited =
                hasSameAddress && recipients.isAwaited(linkToken.tenant(), linkToken.suspension(), linkToken.user());
        Suspension suspension =
                tenant.suspensions().find(linkToken.suspension()).orElse(null);
        if (!hasSameAddress || suspension == null) {
            return gone(call);
        } else if (!LinkToken.sufficesFor(suspension)) {
            // A move to a newer version can start to require a sign-in after the mail was sent.
            return Reply.seeOther(RequestPage.path(suspension.id()));
        } else if (!isAwaited) {
            return receipt(call, suspension, linkToken.user());
        }
        Actor actor = recipients.actorOf(linkToken.tenant(), linkToken.user());
        return action.apply(new RequestPage(call, tenant, actor, suspension, pathOf(call)));
    }

    /** A used link shows only its holder's own decision. */
    private static Reply receipt(PageCall call, Suspension suspension, String user) {
        if (suspension.status() == SuspensionStatus.RESUBMITTED) {
            return call.renderMessage(200, text("page.link.resubmitted"), Labels.verbatim(suspension.title()));
        }
        Predicate<Decision> isTheirs =
                decision -> decision.actor().filter(user::equals).isPresent();
        List<Decision> latestFirst = Lists.reverse(suspension.decisions());
        Decision latest = latestFirst.stream().filter(isTheirs).findFirst().orElse(null);
        if (latest == null) {
            return gone(call);
        }
        boolean closedIt = suspension.status() != SuspensionStatus.PENDING && isTheirs.test(latestFirst.get(0));
        boolean isVoid =
                !closedIt && suspension.voting().orElseThrow().votes().stream().noneMatch(isTheirs);
        return call.render("mail/receipt", new Receipt(suspension.title(), suspension.status(), latest, isVoid));
    }

    private static Reply gone(PageCall call) {
        return call.renderMessage(410, text("page.link.gone"), text("page.link.goneDetail"));
    }

    private static String pathOf(PageCall call) {
        return LinkToken.PATH + call.pathPart("pass");
    }

    public record Receipt(String title, SuspensionStatus status, Decision decision, boolean isVoid) {}
}
