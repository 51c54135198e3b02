package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.addon.RequestScope;
import io.javalin.http.Context;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a route and sends its result, now or when it is ready. */
final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final int BYTES_PER_LONG_POLL_PERMIT = 16 << 10;

    private final Set<Runnable> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean closing;

    void dispatch(Route route, Context context) {
        HandlerResult result;
        try (RequestScope ignored = RequestScope.open()) {
            result = route.handler().apply(context);
            if (result instanceof Reply reply) {
                reply.writeTo(context);
            }
        } catch (OutOfMemoryError e) {
            LOG.error("A request ran out of memory, and is answered with 503.", e);
            throw new UnavailableException(text("http.outOfMemory"), e);
        }
        // These wait for an approval or for the client, so they must not hold any of the read budget.
        if (result instanceof HandlerResult.Later later) {
            await(later, context);
        } else if (result instanceof Download download) {
            Exchange.of(context.req()).beginExport();
            download.writeTo(context);
        }
    }

    /** Ends all current and future long polls, so that none delays a shutdown. */
    void cutWaitsShort() {
        closing = true;
        waiting.forEach(Runnable::run);
    }

    private void await(HandlerResult.Later later, Context context) {
        try {
            Exchange.of(context.req()).beginLongPoll(1 + later.heldBytes() / BYTES_PER_LONG_POLL_PERMIT);
        } catch (ProblemException overLimit) {
            (later.ifCutShort().status() < 400 ? later.ifCutShort() : overLimit.reply()).writeTo(context);
            return;
        }
        CompletableFuture<Reply> ready = later.begin().get();
        context.future(() -> sendWhenReady(ready, later, context));
    }

    private CompletableFuture<?> sendWhenReady(
            CompletableFuture<Reply> ready, HandlerResult.Later later, Context context) {
        Runnable cutShort = () -> ready.complete(later.ifCutShort());
        waiting.add(cutShort);
        if (closing) {
            cutShort.run();
        }
        // The reply is written on one of Jetty's threads, because a slow client must not block one of the engine's.
        return ready.handle((reply, failure) -> {
                    waiting.remove(cutShort);
                    return failure == null ? reply : replyTo(failure, later, context);
                })
                .thenAcceptAsync(reply -> reply.writeTo(context), context.req().getAsyncContext()::start);
    }

    private static Reply replyTo(Throwable failure, HandlerResult.Later later, Context context) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        if (cause != null) {
            return replyTo(cause, later, context);
        }
        return failure instanceof UnavailableException ? later.ifCutShort() : ExceptionMapper.replyTo(failure, context);
    }
}
