package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.Splitter;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.Expiry;
import java.time.Duration;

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
        router.post(
                PATH + "/claim",
                call -> RequestPage.of(call)
                        .act(text("inbox.action.claimed"), (api, id) -> api.claim(id, call.actor(), CLAIM_DURATION)));
        router.post(
                PATH + "/release",
                call -> RequestPage.of(call)
                        .act(text("inbox.action.released"), (api, id) -> api.release(id, call.actor())));
        router.post(
                PATH + "/comment",
                call -> RequestPage.of(call)
                        .act(
                                text("inbox.action.commented"),
                                (api, id) -> api.comment(
                                        id,
                                        call.actor(),
                                        call.form().required("remark", text("inbox.moreActions.yourComment")))));
        router.post(PATH + "/delegate", RequestActions::delegate);
        router.post(PATH + "/voters", RequestActions::changeVoters);
        router.post(PATH + "/deadline", RequestActions::reschedule);
    }

    private static Reply delegate(PageCall call) {
        FormValues form = call.form();
        boolean takesBack =
                form.text("delegate").filter(call.actor().id()::equals).isPresent();
        return RequestPage.of(call)
                .act(
                        takesBack ? text("inbox.action.delegationTakenBack") : text("inbox.action.delegated"),
                        (api, id) -> api.delegate(
                                id,
                                call.actor(),
                                form.required("delegate", text("inbox.moreActions.delegateTo")),
                                form.text("note").orElse(null)));
    }

    private static Reply changeVoters(PageCall call) {
        FormValues form = call.form();
        return RequestPage.of(call).act(text("inbox.action.votersChanged"), (api, id) -> {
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
        return RequestPage.of(call)
                .act(
                        text("inbox.action.rescheduled"),
                        (api, id) -> api.reschedule(
                                id,
                                call.actor(),
                                Expiry.at(form.requiredTime("deadline", text("inbox.moreActions.newDeadline"))),
                                form.required("deadlineReason", text("inbox.moreActions.reason"))));
    }
}
