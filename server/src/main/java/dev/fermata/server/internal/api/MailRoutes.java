package dev.fermata.server.internal.api;

import dev.fermata.Fermata;
import dev.fermata.identity.Role;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lets admins see undelivered mail, and send what was dropped again. */
final class MailRoutes {
    private record MailView(String recipient, UUID suspensionId, String status, String error, Instant createdAt) {
        static MailView of(MailStore.Failed mail) {
            String status = mail.dropped() ? "dropped" : "retrying";
            return new MailView(mail.recipient(), mail.suspensionId(), status, mail.error(), mail.createdAt());
        }
    }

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
        request.requireRole(Role.ADMIN, "list undelivered mail");
        MailStore store = Instance.of(fermata).mail();
        return Reply.ok(PageView.of(
                store.failed(request.tenant().name(), request.query().page()), MailView::of));
    }

    private static Reply resend(Request request, Fermata fermata) {
        request.requireRole(Role.ADMIN, "send mail again");
        ResendBody body = request.body(ResendBody.class);
        String recipient = body.recipient() == null ? null : Checks.key("recipient", body.recipient());
        MailStore store = Instance.of(fermata).mail();
        return Reply.ok(new ResendView(store.resend(request.tenant().name(), recipient, body.suspensionId())));
    }
}
