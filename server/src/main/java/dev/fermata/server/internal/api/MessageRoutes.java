package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.queue.MessageChange;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.Messages;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Query;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;

/** Lists, reads, replays and discards tracked messages. Their bodies may hold anything, so all of it is for admins. */
final class MessageRoutes {

    private MessageRoutes() {}

    static void addTo(Router router) {
        router.describedIn("messages.yaml");
        router.get("/messages?source&status&messageId&limit&cursor", MessageRoutes::list);
        router.get(
                "/messages/{id}",
                request -> Reply.ok(request.tenant().messages().get(visibleId(request))));
        router.post("/messages/{id}/replay", request -> change(request, Messages::replay));
        router.post("/messages/{id}/discard", request -> change(request, Messages::discard));
    }

    private static Reply list(Request request) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.listMessages", actor));
        Query query = request.query();
        MessageQuery filter = MessageQuery.all();
        filter = query.text("source").map(filter::withSource).orElse(filter);
        filter = query.word("status", MessageStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("messageId").map(filter::withMessageId).orElse(filter);
        return Reply.ok(request.tenant().messages().list(filter, query.page()));
    }

    private static Reply change(Request request, BiFunction<Messages, UUID, MessageChange> operation) {
        request.requireEmptyBody();
        MessageChange change = operation.apply(request.tenant().messages(), visibleId(request));
        TrackedMessage message = change.message();
        return change.isApplied()
                ? Reply.ok(message)
                : Problem.NOT_PARKED.reply(
                        text("rest.notParked", EnumNames.of(message.status())), Map.of("message", message));
    }

    private static UUID visibleId(Request request) {
        UUID id = request.id(given -> text("notFound.message", given));
        if (!request.actor().hasRole(Role.ADMIN)) {
            throw new NotFoundException(text("notFound.message", id));
        }
        return id;
    }
}
