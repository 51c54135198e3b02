package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.execution.Started;
import dev.fermata.identity.Substitution;
import dev.fermata.identity.Substitutions;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import io.javalin.http.HandlerType;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lets people name their substitutes. The engine decides who may see and do what. */
final class SubstitutionRoutes {
    private record SubstitutionBody(
            @Nullable String absent,
            @Nullable String substitute,
            @Nullable Instant from,
            @Nullable Instant until) {}

    private SubstitutionRoutes() {}

    static void addTo(Router router) {
        router.describedIn("substitutions.yaml");
        router.post("/substitutions", SubstitutionRoutes::name);
        router.get(
                "/substitutions?limit&cursor",
                request -> Reply.ok(substitutions(request)
                        .list(request.actor(), request.query().page())));
        router.get(
                "/substitutions/{id}",
                request -> Reply.ok(substitutions(request).get(id(request), request.actor())));
        router.add(HandlerType.DELETE, "/substitutions/{id}", SubstitutionRoutes::end);
    }

    private static Reply name(Request request) {
        SubstitutionBody body = request.body(SubstitutionBody.class);
        Started<Substitution> named = substitutions(request)
                .name(
                        request.actor(),
                        requireNonNullElse(body.absent(), request.actor().id()),
                        required("substitute", body.substitute()),
                        body.from(),
                        required("until", body.until()));
        return Reply.createdIf(named.isNew(), "/substitutions/" + named.value().id(), named.value());
    }

    private static Reply end(Request request) {
        request.requireEmptyBody();
        return Reply.ok(substitutions(request).end(id(request), request.actor()));
    }

    private static Substitutions substitutions(Request request) {
        return request.tenant().substitutions();
    }

    private static UUID id(Request request) {
        return request.id(given -> text("notFound.substitution", given));
    }
}
