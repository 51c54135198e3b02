package dev.fermata.server.internal.web.console;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.error.Localizable;
import dev.fermata.queue.MessageChange;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.Messages;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import java.util.UUID;
import java.util.function.BiFunction;

/** Tracked messages. */
final class MessagePages {
    private static final String PATH = "/console/messages";

    private MessagePages() {}

    static void addTo(PageRouter router) {
        router.get(ADMIN, PATH, MessagePages::list);
        router.get(
                ADMIN,
                PATH + "/{id}",
                call -> call.render("console/message", call.tenant().messages().get(idOf(call))));
        router.post(
                ADMIN,
                PATH + "/{id}/replay",
                call -> change(call, text("console.message.replaying"), Messages::replay));
        router.post(
                ADMIN,
                PATH + "/{id}/discard",
                call -> change(call, text("console.message.discarded"), Messages::discard));
    }

    private static Reply list(PageCall call) {
        FormValues query = call.query();
        MessageQuery filter = MessageQuery.all();
        filter = query.text("source").map(filter::withSource).orElse(filter);
        filter = query.word("status", MessageStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("messageId").map(filter::withMessageId).orElse(filter);
        return call.render("console/messages", call.tenant().messages().list(filter, call.page()));
    }

    private static Reply change(PageCall call, Localizable done, BiFunction<Messages, UUID, MessageChange> action) {
        UUID id = idOf(call);
        boolean applied = action.apply(call.tenant().messages(), id).isApplied();
        return call.redirect(
                PATH + "/" + id, applied ? Banner.success(done) : Banner.problem(text("console.message.notParked")));
    }

    private static UUID idOf(PageCall call) {
        return call.id(id -> text("notFound.message", id));
    }
}
