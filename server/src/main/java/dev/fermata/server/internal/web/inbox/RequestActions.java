package dev.fermata.server.internal.web.inbox;

import com.google.common.base.Splitter;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.Expiry;
import java.time.Duration;

/** The routes of a request's page. */
public final class RequestActions {
    private static final String PATH = "/requests/{id}";
    private static final Duration CLAIM = Duration.ofHours(1);
    private static final Splitter NAMES = Splitter.on(',').trimResults().omitEmptyStrings();

    private enum VoterChange {
        REPLACE,
        ADD,
        REMOVE
    }

    private RequestActions() {}

    public static void addTo(PageRouter router) {
        router.get(PATH, context -> RequestPage.of(context).show());
        router.post(PATH, context -> RequestPage.of(context).decide());
        router.post(
                PATH + "/claim",
                context -> RequestPage.of(context)
                        .act("This request is yours for an hour.", (api, id) -> api.claim(id, context.actor(), CLAIM)));
        router.post(
                PATH + "/release",
                context -> RequestPage.of(context)
                        .act("The claim is released.", (api, id) -> api.release(id, context.actor())));
        router.post(
                PATH + "/comment",
                context -> RequestPage.of(context)
                        .act(
                                "Your comment is added.",
                                (api, id) -> api.comment(
                                        id, context.actor(), context.form().required("remark", "Your comment"))));
        router.post(PATH + "/delegate", RequestActions::delegate);
        router.post(PATH + "/voters", RequestActions::changeVoters);
        router.post(PATH + "/deadline", RequestActions::reschedule);
    }

    private static Reply delegate(PageRequestContext context) {
        FormValues form = context.form();
        boolean takesBack =
                form.text("delegate").filter(context.actor().id()::equals).isPresent();
        return RequestPage.of(context)
                .act(
                        takesBack ? "The vote is yours alone." : "Your delegate can now cast your vote.",
                        (api, id) -> api.delegate(
                                id,
                                context.actor(),
                                form.required("delegate", "Delegate to"),
                                form.text("note").orElse(null)));
    }

    private static Reply changeVoters(PageRequestContext context) {
        FormValues form = context.form();
        return RequestPage.of(context).act("The voters are changed.", (api, id) -> {
            Assignees people =
                    Assignees.of(NAMES.splitToList(form.typed("users")), NAMES.splitToList(form.typed("groups")));
            String reason = form.required("votersReason", "Reason");
            return switch (EnumNames.parse(VoterChange.class, form.typed("change"))) {
                case REPLACE -> api.reassign(id, context.actor(), people, reason);
                case ADD -> api.addVoters(id, context.actor(), people, reason);
                case REMOVE -> api.removeVoters(id, context.actor(), people, reason);
            };
        });
    }

    private static Reply reschedule(PageRequestContext context) {
        FormValues form = context.form();
        return RequestPage.of(context)
                .act(
                        "The deadline is moved.",
                        (api, id) -> api.reschedule(
                                id,
                                context.actor(),
                                Expiry.at(form.requiredTime("deadline", "New deadline")),
                                form.required("deadlineReason", "Reason")));
    }
}
