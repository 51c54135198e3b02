package dev.fermata.server.internal.api;

import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.internal.http.Query;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.suspension.DecisionResult;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.SweepResult;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads, decides and expires suspensions. */
final class SuspensionRoutes {
    private record DecisionBody(
            @Nullable String comment, @Nullable Boolean override) {}

    private record SweepView(int expired, int failed) {}

    private interface Decider {
        DecisionResult decide(Suspensions suspensions, UUID id, Actor actor, @Nullable String comment);
    }

    private SuspensionRoutes() {}

    static void addTo(Router router) {
        router.describedIn("suspensions.yaml");
        router.get("/suspensions?status&executionId&limit&cursor", SuspensionRoutes::list);
        router.get("/suspensions/{id}", request -> Reply.ok(SuspensionView.of(visibleSuspension(request))));
        router.post("/suspensions/{id}/approve", request -> decide(request, Suspensions::approve));
        router.post("/suspensions/{id}/reject", request -> decide(request, Suspensions::reject));
        router.post("/sweep", SuspensionRoutes::sweep);
    }

    /** The suspension that the path names. One that the caller may not see is not found. */
    static Suspension visibleSuspension(Request request) {
        UUID id = request.id("suspension");
        return request.tenant()
                .suspensions()
                .find(id, request.actor())
                .orElseThrow(() -> new NotFoundException("suspension", id));
    }

    private static Reply list(Request request) {
        Query query = request.query();
        SuspensionQuery filter = SuspensionQuery.all().withReader(request.actor());
        filter = query.word("status", SuspensionStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.id("executionId").map(filter::withExecutionId).orElse(filter);
        return Reply.ok(PageView.of(request.tenant().suspensions().list(filter, query.page()), SuspensionView::of));
    }

    private static Reply decide(Request request, Decider decider) {
        DecisionBody body = request.body(DecisionBody.class);
        UUID id = request.id("suspension");
        try {
            if (Boolean.TRUE.equals(body.override())) {
                request.requireRole(Role.ADMIN, "override");
            }
            return DecisionReplies.to(
                    decider.decide(request.tenant().suspensions(), id, request.actor(), body.comment()));
        } catch (NotAllowedException refused) {
            // Only a refusal pays for this second read, which makes it a 404 for a caller who may not even look.
            visibleSuspension(request);
            throw refused;
        }
    }

    private static Reply sweep(Request request) {
        request.requireRole(Role.ADMIN, "sweep");
        request.requireEmptyBody();
        SweepResult result = request.tenant().suspensions().sweep();
        return Reply.ok(new SweepView(result.expired(), result.failed()));
    }
}
