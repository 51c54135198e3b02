package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import dev.fermata.Fermata;
import dev.fermata.identity.Role;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.text.Checks;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lets admins see undelivered mail, and send what was dropped again. */
final class MailRoutes {

    private record ResendBody(
            @Nullable String recipient, @Nullable UUID suspensionId) {}

    private record ResendView(int count) {}

    private MailRoutes() {}

    static void addTo(Router router, Fermata fermata) {
        router.describedIn("mail.yaml");
        router.get("/mail?limit&cursor", request -> list(request, fermata));
        router.post("/mail/resend", request -> resend(request, fermata));
    }

    private static Reply list(Request request, Fermata fermata) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.listMail", actor));
        return Reply.ok(Instance.of(fermata)
                .failedMail(request.tenant().name(), request.query().page()));
    }

    private static Reply resend(Request request, Fermata fermata) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.resendMail", actor));
        ResendBody body = request.body(ResendBody.class);
        String recipient = body.recipient() == null ? null : Checks.key("recipient", body.recipient());
        return Reply.ok(new ResendView(
                Instance.of(fermata).resendMail(request.tenant().name(), recipient, body.suspensionId())));
    }
}
