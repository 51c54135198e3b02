package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Fields;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The actions on one suspension. */
final class ActionRoutes {
    private static final Duration DEFAULT_CLAIM = Duration.ofHours(1);

    private record ClaimBody(@Nullable Duration duration) {}

    private record CommentBody(@Nullable String comment) {}

    private record DelegationBody(
            @Nullable String to, @Nullable String comment) {}

    private record CorrectionBody(
            @Nullable Json payload, @Nullable String comment) {}

    private record VotersBody(
            @Nullable PeopleBody voters, @Nullable String reason) {}

    private record DeadlineBody(
            @Nullable Instant expiresAt,
            @Nullable Json timeout,
            @Nullable CalendarBody calendar,
            @Nullable String reason) {
        Expiry toExpiry() {
            DurationReader durations = new DurationReader(calendar);
            Optional<Expiry> fromNow = durations.find("timeout", timeout);
            if (fromNow.isPresent() == (expiresAt != null)) {
                throw new InvalidInputException(text("rest.deadlineOrTimeout"));
            }
            durations.requireCalendarUsed();
            return fromNow.orElseGet(() -> checked("expiresAt", () -> Expiry.at(required("expiresAt", expiresAt))));
        }
    }

    private interface Action {
        ActionResult apply(Request request, Suspensions suspensions, UUID id);
    }

    private interface VoterChange {
        ActionResult apply(Suspensions suspensions, UUID id, Actor admin, Assignees voters, String reason);
    }

    private ActionRoutes() {}

    static void addTo(Router router) {
        router.describedIn("actions.yaml");
        add(router, "approve", decide(Verdict.APPROVED));
        add(router, "reject", decide(Verdict.REJECTED));
        add(router, "return", decide(Verdict.RETURNED));
        add(router, "resubmit", ActionRoutes::resubmit);
        add(router, "claim", ActionRoutes::claim);
        add(router, "release", ActionRoutes::release);
        add(router, "delegate", ActionRoutes::delegate);
        add(router, "comment", ActionRoutes::comment);
        add(router, "reassign", changeVoters(Suspensions::reassign));
        add(router, "add-voters", changeVoters(Suspensions::addVoters));
        add(router, "remove-voters", changeVoters(Suspensions::removeVoters));
        add(router, "reschedule", ActionRoutes::reschedule);
    }

    /**
     * Turns a refusal into "not found" if the caller may not see the suspension, so that it does not reveal that one
     * exists. Only a refusal costs this read, since the engine accepts no action from such a caller.
     */
    static FermataException hideIfInvisible(FermataException failure, Request request, UUID id) {
        boolean isRefusal = failure instanceof NotAllowedException || failure instanceof InvalidInputException;
        return isRefusal
                        && request.tenant()
                                .suspensions()
                                .find(id, request.actor())
                                .isEmpty()
                ? new NotFoundException(text("notFound.suspension", id))
                : failure;
    }

    private static void add(Router router, String name, Action action) {
        router.post("/suspensions/{id}/" + name, request -> {
            UUID id = request.id(given -> text("notFound.suspension", given));
            try {
                return DecisionReplies.to(action.apply(request, request.tenant().suspensions(), id), request.actor());
            } catch (FermataException failure) {
                throw hideIfInvisible(failure, request, id);
            }
        });
    }

    private static Action decide(Verdict verdict) {
        return (request, suspensions, id) ->
                suspensions.decide(request.body(DecisionBody.class).toRequest("", id, verdict), request.actor());
    }

    private static ActionResult resubmit(Request request, Suspensions suspensions, UUID id) {
        CorrectionBody body = request.body(CorrectionBody.class);
        return suspensions.resubmit(
                id, request.actor(), Fields.given(body.payload()).orElse(null), body.comment());
    }

    private static ActionResult claim(Request request, Suspensions suspensions, UUID id) {
        return suspensions.claim(
                id,
                request.actor(),
                requireNonNullElse(request.body(ClaimBody.class).duration(), DEFAULT_CLAIM));
    }

    private static ActionResult release(Request request, Suspensions suspensions, UUID id) {
        request.requireEmptyBody();
        return suspensions.release(id, request.actor());
    }

    private static ActionResult delegate(Request request, Suspensions suspensions, UUID id) {
        DelegationBody body = request.body(DelegationBody.class);
        return suspensions.delegate(id, request.actor(), required("to", body.to()), body.comment());
    }

    private static ActionResult comment(Request request, Suspensions suspensions, UUID id) {
        return suspensions.comment(
                id,
                request.actor(),
                required("comment", request.body(CommentBody.class).comment()));
    }

    private static Action changeVoters(VoterChange change) {
        return (request, suspensions, id) -> {
            request.requireRole(Role.ADMIN, actor -> text("rest.denied.changeVoters", actor));
            VotersBody body = request.body(VotersBody.class);
            return change.apply(
                    suspensions,
                    id,
                    request.actor(),
                    PeopleBody.toAssignees("voters", body.voters()),
                    required("reason", body.reason()));
        };
    }

    private static ActionResult reschedule(Request request, Suspensions suspensions, UUID id) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.reschedule", actor));
        DeadlineBody body = request.body(DeadlineBody.class);
        return suspensions.reschedule(id, request.actor(), body.toExpiry(), required("reason", body.reason()));
    }
}
