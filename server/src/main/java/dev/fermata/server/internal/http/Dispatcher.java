package dev.fermata.server.internal.http;

import dev.fermata.error.UnavailableException;
import io.javalin.http.Context;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a route and sends its answer, now or when it is ready. */
final class Dispatcher {
    private final Set<Answer.Later> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean closing;

    void dispatch(Route route, Context context) {
        Answer answer = route.handler().apply(context);
        if (answer instanceof Answer.Later later) {
            context.future(() -> sendWhenReady(later, context));
        } else if (answer instanceof Download download) {
            download.writeTo(context);
        } else {
            ((Reply) answer).writeTo(context);
        }
    }

    /** Ends every wait, now and from now on, so that none holds up a shutdown. */
    void cutWaitsShort() {
        closing = true;
        waiting.forEach(later -> later.reply().complete(later.ifCutShort()));
    }

    private CompletableFuture<?> sendWhenReady(Answer.Later later, Context context) {
        waiting.add(later);
        if (closing) {
            later.reply().complete(later.ifCutShort());
        }
        // The reply is written on one of Jetty's threads, because a slow client must not block one of the engine's.
        return later.reply()
                .handle((reply, failure) -> {
                    waiting.remove(later);
                    return failure == null ? reply : replyTo(failure, later, context);
                })
                .thenAcceptAsync(reply -> reply.writeTo(context), context.req().getAsyncContext()::start);
    }

    private static Reply replyTo(Throwable failure, Answer.Later later, Context context) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        if (cause != null) {
            return replyTo(cause, later, context);
        }
        return failure instanceof UnavailableException ? later.ifCutShort() : Failures.replyTo(failure, context);
    }
}
