package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.evidence.Evidence;
import dev.fermata.evidence.Evidence.Format;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Times;
import dev.fermata.server.internal.http.Download;
import dev.fermata.server.internal.http.HandlerResult;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import java.time.Instant;
import java.util.UUID;

/** Exports for auditors. Only admins may read them. */
final class EvidenceRoutes {
    private static final String JSON = "application/json";

    private EvidenceRoutes() {}

    static void addTo(Router router) {
        router.describedIn("evidence.yaml");
        router.get("/evidence/executions/{id}", EvidenceRoutes::execution);
        router.get("/evidence/decisions?from&until&format", EvidenceRoutes::decisions);
    }

    private static HandlerResult execution(Request request) {
        Evidence evidence = evidence(request);
        UUID id = request.id(given -> text("notFound.execution", given));
        return new Download("execution-" + id + ".json", JSON, out -> evidence.exportExecution(id, out));
    }

    private static HandlerResult decisions(Request request) {
        Evidence evidence = evidence(request);
        Instant from = time(request, "from");
        Instant until = time(request, "until");
        Format format = request.query().word("format", Format.class).orElse(Format.JSON);
        return new Download(
                "decisions." + EnumNames.of(format),
                format == Format.CSV ? "text/csv; charset=utf-8" : JSON,
                out -> evidence.exportDecisions(from, until, format, out));
    }

    private static Instant time(Request request, String name) {
        return required(name, request.query().value(name, Times::instant).orElse(null));
    }

    private static Evidence evidence(Request request) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.export", actor));
        return request.tenant().evidence();
    }
}
