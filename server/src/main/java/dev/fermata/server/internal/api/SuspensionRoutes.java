package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Role;
import dev.fermata.server.internal.http.Query;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.server.internal.wire.ReaderView;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.SweepResult;
import java.util.UUID;

/** Reads and expires suspensions. */
final class SuspensionRoutes {
    private record SweepView(int expired, int failed) {}

    private SuspensionRoutes() {}

    static void addTo(Router router) {
        router.describedIn("suspensions.yaml");
        router.get("/suspensions?status&executionId&limit&cursor", SuspensionRoutes::list);
        router.get(
                "/suspensions/{id}", request -> Reply.ok(new ReaderView(request.actor(), visibleSuspension(request))));
        router.get("/suspensions/{id}/history?limit&cursor", SuspensionRoutes::history);
        router.post("/sweep", SuspensionRoutes::sweep);
    }

    /** The suspension that the path names. One that the caller may not see is not found. */
    private static Suspension visibleSuspension(Request request) {
        UUID id = request.id(given -> text("notFound.suspension", given));
        return request.tenant()
                .suspensions()
                .find(id, request.actor())
                .orElseThrow(() -> new NotFoundException(text("notFound.suspension", id)));
    }

    private static Reply list(Request request) {
        Query query = request.query();
        SuspensionQuery filter = SuspensionQuery.all().withReader(request.actor());
        filter = query.word("status", SuspensionStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.id("executionId").map(filter::withExecutionId).orElse(filter);
        return Reply.ok(
                new ReaderView(request.actor(), request.tenant().suspensions().list(filter, query.page())));
    }

    private static Reply history(Request request) {
        UUID id = visibleSuspension(request).id();
        return Reply.ok(ReaderView.ofHistory(
                request.actor(),
                request.tenant().suspensions().history(id, request.query().page())));
    }

    private static Reply sweep(Request request) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.sweep", actor));
        request.requireEmptyBody();
        SweepResult result = request.tenant().suspensions().sweep();
        return Reply.ok(new SweepView(result.expired(), result.failed()));
    }
}
