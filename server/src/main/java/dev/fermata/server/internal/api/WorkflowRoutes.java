package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import com.google.common.primitives.Ints;
import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.version.Workflows;
import dev.fermata.workflow.Diagram;
import java.util.Optional;

/** Reports on workflow versions, and draws them. */
final class WorkflowRoutes {

    private enum Format {
        JSON,
        MERMAID
    }

    private WorkflowRoutes() {}

    static void addTo(Router router) {
        router.describedIn("workflows.yaml");
        router.get("/workflows?limit&cursor", WorkflowRoutes::list);
        router.get("/workflows/{name}/versions/{version}", WorkflowRoutes::read);
        router.get("/workflows/{name}/versions/{version}/diagram?format", WorkflowRoutes::draw);
    }

    private static Reply list(Request request) {
        return Reply.ok(workflows(request).list(request.query().page()));
    }

    private static Reply read(Request request) {
        return Reply.ok(workflows(request)
                .find(request.pathPart("name"), version(request))
                .orElseThrow(() -> notFound(request)));
    }

    private static Reply draw(Request request) {
        Diagram diagram = workflows(request).diagram(request.pathPart("name"), version(request));
        return switch (request.query().word("format", Format.class).orElse(Format.JSON)) {
            case JSON -> Reply.ok(diagram.toJson());
            case MERMAID -> Reply.text(diagram.toMermaid());
        };
    }

    private static Workflows workflows(Request request) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.workflows", actor));
        return request.tenant().workflows();
    }

    /** What is not a number names no version, and so is not found. */
    private static int version(Request request) {
        return Optional.ofNullable(Ints.tryParse(request.pathPart("version"))).orElseThrow(() -> notFound(request));
    }

    private static NotFoundException notFound(Request request) {
        return new NotFoundException(text(
                "rest.noSuchVersion", Text.quote(request.pathPart("name")), Text.quote(request.pathPart("version"))));
    }
}
