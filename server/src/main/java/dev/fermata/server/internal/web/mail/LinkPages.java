package dev.fermata.server.internal.web.mail;

import com.google.common.collect.Lists;
import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.internal.api.Recipients;
import dev.fermata.internal.instance.assembly.NotificationAccess;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.mail.LinkToken;
import dev.fermata.server.internal.web.inbox.RequestPage;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.PageRouter.Access;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A mail's link. Fetching it changes nothing, since scanners fetch every link. It opens no session. */
public final class LinkPages {
    private static final String PATH = LinkToken.PATH + "{pass}";

    private LinkPages() {}

    public static void addTo(PageRouter router) {
        router.get(Access.OPEN, PATH, context -> serve(context, RequestPage::show));
        router.post(Access.OPEN, PATH, context -> {
            Reply reply = serve(context, RequestPage::decide);
            // So that a reload is a GET.
            return reply.status() == 200 ? Reply.seeOther(pathOf(context)) : reply;
        });
    }

    private static Reply serve(PageRequestContext context, Function<RequestPage, Reply> action) {
        Recipients recipients = NotificationAccess.of(context.site().fermata()).addressees();
        LinkToken linkToken = LinkToken.open(context.site().sealer(), context.pathPart("pass"))
                .orElse(null);
        if (linkToken == null) {
            return context.renderMessage(
                    404,
                    "This link is not valid",
                    "It is too old, or was not copied whole. What waits for you is in your inbox.");
        }
        Tenant tenant = context.site().fermata().tenant(linkToken.tenant());
        boolean isHeld = recipients
                .addressOf(linkToken.tenant(), linkToken.user())
                .filter(linkToken::wasSentTo)
                .isPresent();
        // Read first: a decision that comes in between is then in the suspension, to be shown.
        boolean isAwaited =
                isHeld && recipients.isAwaited(linkToken.tenant(), linkToken.suspension(), linkToken.user());
        Suspension suspension =
                tenant.suspensions().find(linkToken.suspension()).orElse(null);
        if (!isHeld || suspension == null) {
            return dead(context);
        } else if (!LinkToken.sufficesFor(suspension)) {
            // A move to a newer version can add the rule after the mail has gone.
            return Reply.seeOther(RequestPage.path(suspension.id()));
        } else if (!isAwaited) {
            return receipt(context, suspension, linkToken.user());
        }
        Actor actor = recipients.actorOf(linkToken.tenant(), linkToken.user());
        return action.apply(new RequestPage(context, tenant, actor, suspension, pathOf(context)));
    }

    /** All that a used link still shows is its holder's own answer. */
    private static Reply receipt(PageRequestContext context, Suspension suspension, String user) {
        if (suspension.status() == SuspensionStatus.RESUBMITTED) {
            return context.renderMessage(200, "You resubmitted this request", suspension.title());
        }
        Predicate<Decision> isTheirs = made -> made.actor().filter(user::equals).isPresent();
        List<Decision> latestFirst = Lists.reverse(suspension.decisions());
        Decision latest = latestFirst.stream().filter(isTheirs).findFirst().orElse(null);
        if (latest == null) {
            return dead(context);
        }
        boolean settledIt = suspension.status() != SuspensionStatus.PENDING && isTheirs.test(latestFirst.get(0));
        boolean isVoid =
                !settledIt && suspension.voting().orElseThrow().votes().stream().noneMatch(isTheirs);
        return context.render("mail/receipt", new Receipt(suspension.title(), suspension.status(), latest, isVoid));
    }

    private static Reply dead(PageRequestContext context) {
        return context.renderMessage(
                410,
                "This link no longer applies",
                "The request has been settled, has expired or is now with someone else, so nothing was recorded."
                        + " Sign in to see what waits for you.");
    }

    private static String pathOf(PageRequestContext context) {
        return LinkToken.PATH + context.pathPart("pass");
    }

    public record Receipt(String title, SuspensionStatus status, Decision decision, boolean isVoid) {}
}
