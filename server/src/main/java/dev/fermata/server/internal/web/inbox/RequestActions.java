package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.Splitter;
import dev.fermata.error.Localizable;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Suspensions;
import java.time.Duration;
import java.util.UUID;
import java.util.function.BiFunction;

/** The routes of a request's page. */
public final class RequestActions {
    private static final String PATH = "/requests/{id}";
    private static final Duration CLAIM_DURATION = Duration.ofHours(1);
    private static final Splitter NAMES = Splitter.on(',').trimResults().omitEmptyStrings();

    private enum VoterChange {
        REPLACE,
        ADD,
        REMOVE
    }

    private RequestActions() {}

    public static void addTo(PageRouter router) {
        router.get(PATH, call -> RequestPage.of(call).show());
        router.post(PATH, call -> RequestPage.of(call).decide());
        router.post(PATH + "/claim", RequestActions::claim);
        router.post(PATH + "/release", RequestActions::release);
        router.post(PATH + "/comment", RequestActions::comment);
        router.post(PATH + "/delegate", RequestActions::delegate);
        router.post(PATH + "/voters", RequestActions::changeVoters);
        router.post(PATH + "/deadline", RequestActions::reschedule);
    }

    private static Reply claim(PageCall call) {
        return act(call, text("inbox.action.claimed"), (api, id) -> api.claim(id, call.actor(), CLAIM_DURATION));
    }

    private static Reply release(PageCall call) {
        return act(call, text("inbox.action.released"), (api, id) -> api.release(id, call.actor()));
    }

    private static Reply comment(PageCall call) {
        return act(call, text("inbox.action.commented"), (api, id) -> {
            String comment = call.form().required("remark", text("inbox.moreActions.yourComment"));
            return api.comment(id, call.actor(), comment);
        });
    }

    private static Reply delegate(PageCall call) {
        FormValues form = call.form();
        boolean takesBack =
                form.text("delegate").filter(call.actor().id()::equals).isPresent();
        return act(call, text(takesBack ? "inbox.action.delegationTakenBack" : "inbox.action.delegated"), (api, id) -> {
            String delegate = form.required("delegate", text("inbox.moreActions.delegateTo"));
            return api.delegate(id, call.actor(), delegate, form.text("note").orElse(null));
        });
    }

    private static Reply changeVoters(PageCall call) {
        FormValues form = call.form();
        return act(call, text("inbox.action.votersChanged"), (api, id) -> {
            Assignees people =
                    Assignees.of(NAMES.splitToList(form.typed("users")), NAMES.splitToList(form.typed("groups")));
            String reason = form.required("votersReason", text("inbox.moreActions.reason"));
            return switch (EnumNames.parse(VoterChange.class, form.typed("change"))) {
                case REPLACE -> api.reassign(id, call.actor(), people, reason);
                case ADD -> api.addVoters(id, call.actor(), people, reason);
                case REMOVE -> api.removeVoters(id, call.actor(), people, reason);
            };
        });
    }

    private static Reply reschedule(PageCall call) {
        FormValues form = call.form();
        return act(call, text("inbox.action.rescheduled"), (api, id) -> {
            Expiry deadline = Expiry.at(form.requiredTime("deadline", text("inbox.moreActions.newDeadline")));
            String reason = form.required("deadlineReason", text("inbox.moreActions.reason"));
            return api.reschedule(id, call.actor(), deadline, reason);
        });
    }

    private static Reply act(PageCall call, Localizable success, BiFunction<Suspensions, UUID, ActionResult> action) {
        return RequestPage.of(call).act(success, action);
    }
}
