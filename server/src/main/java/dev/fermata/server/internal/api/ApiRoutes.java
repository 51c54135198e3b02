package dev.fermata.server.internal.api;

import dev.fermata.Fermata;
import dev.fermata.json.Json;
import dev.fermata.server.Authenticator;
import dev.fermata.server.internal.http.PageRoutes;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Router;

/** Registers every group of routes. Each group names the file that describes it in the OpenAPI document. */
public final class ApiRoutes {
    /** For someone who opens the server's address to see what it is. */
    private record Welcome(String name, String api, String openapi, String health) {}

    private ApiRoutes() {}

    public static Router of(Fermata fermata, Authenticator authenticator) {
        Router router = new Router(fermata, authenticator);
        ActionRoutes.addTo(router);
        ApprovalRoutes.addTo(router);
        BulkRoutes.addTo(router);
        EvidenceRoutes.addTo(router);
        ExecutionRoutes.addTo(router);
        HealthRoutes.addTo(router, fermata);
        InboxRoutes.addTo(router);
        MailRoutes.addTo(router, fermata);
        MessageRoutes.addTo(router);
        MetricsRoutes.addTo(router, fermata);
        ScheduleRoutes.addTo(router);
        SignalRoutes.addTo(router);
        SubstitutionRoutes.addTo(router);
        SuspensionRoutes.addTo(router);
        WorkflowRoutes.addTo(router);

        Json document = router.document().toJson();
        router.getOpenly("/openapi.json", context -> Reply.ok(document));
        Welcome welcome = new Welcome("Fermata", Router.API, "/openapi.json", "/health/ready");
        router.getOpenly(
                "/", context -> PageRoutes.isWanted(context) ? Reply.seeOther(PageRoutes.HOME) : Reply.ok(welcome));
        return router;
    }
}
