package dev.fermata.server.internal.web.mail;

import com.google.common.collect.Lists;
import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.internal.api.Addressees;
import dev.fermata.internal.assembly.Outreach;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.mail.Pass;
import dev.fermata.server.internal.web.inbox.RequestPage;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.PageRouter.Access;
import dev.fermata.server.internal.web.page.Visit;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A mail's link. Fetching it changes nothing, since scanners fetch every link. It opens no session. */
public final class LinkPages {
    private static final String PATH = Pass.PATH + "{pass}";

    private LinkPages() {}

    public static void addTo(PageRouter router) {
        router.get(Access.OPEN, PATH, visit -> serve(visit, RequestPage::show));
        router.post(Access.OPEN, PATH, visit -> {
            Reply reply = serve(visit, RequestPage::decide);
            // So that a reload is a GET.
            return reply.status() == 200 ? Reply.seeOther(pathOf(visit)) : reply;
        });
    }

    private static Reply serve(Visit visit, Function<RequestPage, Reply> action) {
        Addressees addressees = Outreach.of(visit.site().fermata()).addressees();
        Pass pass = Pass.open(visit.site().sealer(), visit.pathPart("pass")).orElse(null);
        if (pass == null) {
            return visit.renderMessage(
                    404,
                    "This link is not valid",
                    "It is too old, or was not copied whole. What waits for you is in your inbox.");
        }
        Tenant tenant = visit.site().fermata().tenant(pass.tenant());
        boolean isHeld = addressees
                .addressOf(pass.tenant(), pass.user())
                .filter(pass::wasSentTo)
                .isPresent();
        // Read first: a decision that comes in between is then in the suspension, to be shown.
        boolean isAwaited = isHeld && addressees.isAwaited(pass.tenant(), pass.suspension(), pass.user());
        Suspension suspension = tenant.suspensions().find(pass.suspension()).orElse(null);
        if (!isHeld || suspension == null) {
            return dead(visit);
        } else if (!Pass.sufficesFor(suspension)) {
            // A move to a newer version can add the rule after the mail has gone.
            return Reply.seeOther(RequestPage.path(suspension.id()));
        } else if (!isAwaited) {
            return receipt(visit, suspension, pass.user());
        }
        Actor actor = addressees.actorOf(pass.tenant(), pass.user());
        return action.apply(new RequestPage(visit, tenant, actor, suspension, pathOf(visit)));
    }

    /** All that a used link still shows is its holder's own answer. */
    private static Reply receipt(Visit visit, Suspension suspension, String user) {
        if (suspension.status() == SuspensionStatus.RESUBMITTED) {
            return visit.renderMessage(200, "You resubmitted this request", suspension.title());
        }
        Predicate<Decision> isTheirs = made -> made.actor().filter(user::equals).isPresent();
        List<Decision> latestFirst = Lists.reverse(suspension.decisions());
        Decision latest = latestFirst.stream().filter(isTheirs).findFirst().orElse(null);
        if (latest == null) {
            return dead(visit);
        }
        boolean settledIt = suspension.status() != SuspensionStatus.PENDING && isTheirs.test(latestFirst.get(0));
        boolean isVoid =
                !settledIt && suspension.voting().orElseThrow().votes().stream().noneMatch(isTheirs);
        return visit.render("mail/receipt", new Receipt(suspension.title(), suspension.status(), latest, isVoid));
    }

    private static Reply dead(Visit visit) {
        return visit.renderMessage(
                410,
                "This link no longer applies",
                "The request has been settled, has expired or is now with someone else, so nothing was recorded."
                        + " Sign in to see what waits for you.");
    }

    private static String pathOf(Visit visit) {
        return Pass.PATH + visit.pathPart("pass");
    }

    public record Receipt(String title, SuspensionStatus status, Decision decision, boolean isVoid) {}
}
