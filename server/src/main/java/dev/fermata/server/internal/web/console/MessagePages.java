package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.queue.MessageChange;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.Messages;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageRequestContext;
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
                context -> context.render(
                        "console/message", context.tenant().messages().get(context.id("message"))));
        router.post(
                ADMIN,
                PATH + "/{id}/replay",
                context -> change(context, "The message is being replayed.", Messages::replay));
        router.post(
                ADMIN,
                PATH + "/{id}/discard",
                context -> change(context, "The message is discarded.", Messages::discard));
    }

    private static Reply list(PageRequestContext context) {
        FormValues query = context.query();
        MessageQuery filter = MessageQuery.all();
        filter = query.text("source").map(filter::withSource).orElse(filter);
        filter = query.word("status", MessageStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("messageId").map(filter::withMessageId).orElse(filter);
        return context.render("console/messages", context.tenant().messages().list(filter, context.page()));
    }

    private static Reply change(
            PageRequestContext context, String done, BiFunction<Messages, UUID, MessageChange> action) {
        UUID id = context.id("message");
        boolean applied = action.apply(context.tenant().messages(), id).isApplied();
        return context.redirect(
                PATH + "/" + id,
                applied ? Banner.done(done) : Banner.problem("Nothing was changed. The message is no longer parked."));
    }
}
