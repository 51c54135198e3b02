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
        Runnable afterScope;
        try (RequestScope ignored = RequestScope.open()) {
            afterScope = route.handler()
                    .apply(context)
                    .<Runnable>match(
                            reply -> {
                                reply.writeTo(context);
                                return () -> {};
                            },
                            later -> () -> await(later, context),
                            download -> () -> stream(download, context));
        } catch (OutOfMemoryError e) {
            LOG.error("A request ran out of memory, and is answered with 503.", e);
            throw new UnavailableException(text("http.outOfMemory"), e);
        }
        // A long poll or a download waits for others, so it must not hold any of the read budget.
        afterScope.run();
    }

    /** Ends all current and future long polls, so that none delays a shutdown. */
    void cutWaitsShort() {
        closing = true;
        waiting.forEach(Runnable::run);
    }

    private static void stream(Download download, Context context) {
        Exchange.of(context.req()).beginExport();
        download.writeTo(context);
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
